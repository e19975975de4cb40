import { asArray, asObject, effectiveHint, type JsonObject } from '@mcpward/model';
import { inertJson } from '../text/inert';

export interface Parameter {
  name: string;
  type: string;
  isRequired: boolean;
  description: string;
  /** Its keywords that are numbers or flags, such as `minimum 1`. */
  limits: string[];
}

export function parametersOf(schema: unknown): Parameter[] {
  const { properties, required } = asObject(schema);
  const requiredNames = new Set(asArray(required));
  return Object.entries(asObject(properties)).map(([name, property]) => ({
    name,
    type: typeOf(property),
    isRequired: requiredNames.has(name),
    description: fieldText(asObject(property).description),
    limits: Object.entries(asObject(property))
      .filter(([, value]) => isTelling(value))
      .map(([keyword, value]) => `${keyword} ${inertJson(value)}`),
  }));
}

/** Generators add the bounds of a safe integer to every one. */
function isTelling(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) !== Number.MAX_SAFE_INTEGER;
  return typeof value === 'boolean';
}

export function argumentsOf(prompt: JsonObject): Parameter[] {
  return asArray(prompt.arguments)
    .map(asObject)
    .map(({ name, required, description }) => ({
      name: fieldText(name),
      type: 'string',
      isRequired: required === true,
      description: fieldText(description),
      limits: [],
    }));
}

/** A schema's outline in the manner of TypeScript. */
function typeOf(schema: unknown): string {
  const { type, items, anyOf, oneOf, $ref, enum: values, const: value } = asObject(schema);
  if (value !== undefined) return inertJson(value);
  if (Array.isArray(values)) return values.map((member) => inertJson(member)).join(' | ');
  if (type === 'array') return typeOf(items).replace(/^.* \| .*$/, '($&)') + '[]';
  if (type !== undefined) return [type].flat().map(fieldText).join(' | ');
  if (typeof $ref === 'string') return $ref.slice($ref.lastIndexOf('/') + 1);
  return (
    asArray(anyOf ?? oneOf)
      .map(typeOf)
      .join(' | ') || 'any'
  );
}

/** Such as `(all, olderThanDays?)`. */
export function signatureOf(tool: JsonObject, most = Infinity): string {
  const names = parametersOf(tool.inputSchema)
    .sort((a, b) => Number(b.isRequired) - Number(a.isRequired))
    .map(({ name, isRequired }) => (isRequired ? name : `${name}?`));
  const rest = names.length > most ? [`+${names.length - most}`] : [];
  return `(${[...names.slice(0, most), ...rest].join(', ')})`;
}

export type Effect = 'read-only' | 'writes' | 'destructive' | 'may be destructive';

export function effectOf(tool: JsonObject): Effect {
  if (effectiveHint(tool, 'readOnlyHint')) return 'read-only';
  if (!effectiveHint(tool, 'destructiveHint')) return 'writes';
  return asObject(tool.annotations).destructiveHint === true ? 'destructive' : 'may be destructive';
}

/** What a tool's hints claim, such as `destructive, open world`. */
export function describeHints(tool: JsonObject): string {
  const stated = asObject(tool.annotations);
  if (!Object.values(stated).some((value) => typeof value === 'boolean')) return 'no hints';
  const claims = [
    effectOf(tool),
    stated.destructiveHint === true && 'destructive',
    stated.idempotentHint === true && 'safe to repeat',
    stated.openWorldHint === true && 'open world',
    stated.openWorldHint === false && 'closed world',
  ];
  return [...new Set(claims.filter(Boolean))].join(', ');
}

/** A field that should be a string, whatever the server put there. */
export function fieldText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : inertJson(value);
}
