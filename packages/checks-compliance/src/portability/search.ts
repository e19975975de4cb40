import { entriesOf, toPointer, type JsonObject, type RuleContext } from '@mcpward/model';
import { walkSchema } from '@mcpward/schema';
import { excerpt } from '../evidence';
import type { Construct } from './rule';

/** Notes a construct at a path from what is being visited. */
type Note = (what: string, path: readonly (string | number)[], value?: unknown) => void;

export function inTools(
  { contract }: RuleContext,
  visit: (tool: JsonObject, note: Note) => void,
): Construct[] {
  const found: Construct[] = [];
  for (const { subject, definition } of entriesOf(contract, 'tool')) {
    visit(definition, (what, path, value) => {
      const evidence = value === undefined ? {} : { evidence: excerpt(value) };
      found.push({ what, subject, pointer: toPointer(path), ...evidence });
    });
  }
  return found;
}

/** Visits every subschema of each tool's input or output schema. */
export function inSchemas(
  context: RuleContext,
  member: 'inputSchema' | 'outputSchema',
  visit: (node: JsonObject, note: Note) => void,
): Construct[] {
  return inTools(context, (tool, note) => {
    walkSchema(tool[member], (node, at) => {
      visit(node, (what, path, value) => note(what, [member, ...at, ...path], value));
    });
  });
}

export function hasType(node: JsonObject, type: string): boolean {
  return [node.type].flat().includes(type);
}
