import { asObject, type DriftClass, type Witness } from '@mcpward/model';
import type { Pair, Version } from '../difference';

/** What a schema describes, which decides the direction in which it can break. */
export interface Role {
  side: Witness['side'];
  /** The version whose values the other must accept. */
  sender: Version;
  /** Where the schema is in its tool. */
  pointer: string;
  /** What holds whether the schema says so or not. */
  implied: readonly object[];
  breaking: DriftClass;
  compatible: DriftClass;
  propertyAdded: DriftClass;
  /** What messages call the schema, and one of its properties. */
  title: string;
  noun: string;
}

export const roles = {
  input: {
    side: 'input',
    sender: 'before',
    pointer: '/inputSchema',
    implied: [{ type: 'object' }],
    breaking: 'breaking_schema_change',
    compatible: 'nonbreaking_schema_change',
    propertyAdded: 'input_property_added',
    title: 'input schema',
    noun: 'parameter',
  },
  output: {
    side: 'output',
    sender: 'after',
    pointer: '/outputSchema',
    implied: [],
    breaking: 'breaking_schema_change',
    compatible: 'nonbreaking_schema_change',
    propertyAdded: 'nonbreaking_schema_change',
    title: 'output schema',
    noun: 'output field',
  },
  shape: {
    side: 'output',
    sender: 'after',
    pointer: '/outputShape',
    implied: [],
    breaking: 'breaking_output_shape_change',
    compatible: 'nonbreaking_output_shape_change',
    propertyAdded: 'nonbreaking_output_shape_change',
    title: 'result',
    noun: 'result field',
  },
} as const satisfies Record<string, Role>;

/** What a message calls the place with this path, such as `filter.tags[]`. */
export function labelOf(role: Role, path: string): string {
  if (path === '') return role.title;
  return role.side === 'input' ? `"${path}"` : `${role.noun} "${path}"`;
}

/** What both versions say themselves need not be implied, which spares each question a conjunction. */
export function withoutStated(role: Role, { before, after }: Pair<unknown>): Role {
  const isStated = [before, after]
    .map(asObject)
    .every(({ type, nullable }) => type === 'object' && nullable === undefined);
  return isStated ? { ...role, implied: [] } : role;
}
