import { asObject, isObject, type JsonObject } from '@mcpward/model';
import type { Dialect } from '@mcpward/schema';

/** A major version of the official TypeScript SDK. */
export type Sdk = 1 | 2;

/** The class of ajv that compiles a schema. */
export type Engine = Dialect;

const enginesByDraft = new Map<unknown, Engine>([
  ['draft/2020-12', '2020-12'],
  ['draft/2019-09', '2019-09'],
  ['draft-07', 'draft-07'],
  ['draft-06', 'draft-07'],
]);

/** Version 1 has one engine for all. Version 2 goes by `$schema`, and refuses any that it does not know. */
export function engineFor({ $schema }: JsonObject, sdk: Sdk): Engine | undefined {
  if (sdk === 1) return 'draft-07';
  if (typeof $schema !== 'string') return '2020-12';
  return enginesByDraft.get(/^https?:\/\/json-schema\.org\/(.+)\/schema#?$/.exec($schema)?.[1]);
}

type Test = (value: unknown, root: JsonObject) => boolean;

const typeNames: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const isText = (value: unknown): value is string => typeof value === 'string';
const isFlag = (value: unknown): boolean => typeof value === 'boolean';
const isListOf =
  (test: Test): Test =>
  (value, root) =>
    Array.isArray(value) && value.length > 0 && value.every((item) => test(item, root));
const isTypeName: Test = (value) => typeNames.includes(value);
const isPlainMap: Test = (value, root) =>
  isObject(value) && Object.values(value).every((schema) => isPlain(schema, root));

const plainValues = new Map(
  Object.entries<Test>({
    type: (value, root) => isTypeName(value, root) || isListOf(isTypeName)(value, root),
    'properties $defs definitions': isPlainMap,
    'items additionalProperties propertyNames not': isPlain,
    patternProperties: (value, root) =>
      isPlainMap(value, root) && Object.keys(asObject(value)).every(isUnicodePattern),
    'anyOf oneOf allOf': isListOf(isPlain),
    required: (value) => Array.isArray(value) && value.every(isText),
    enum: isListOf(() => true),
    'const default': () => true,
    examples: Array.isArray,
    'title description format $comment $schema contentEncoding contentMediaType': isText,
    'uniqueItems readOnly writeOnly deprecated': isFlag,
    'minimum maximum exclusiveMinimum exclusiveMaximum': Number.isFinite,
    'minLength maxLength minItems maxItems minProperties maxProperties multipleOf': Number.isFinite,
    pattern: isUnicodePattern,
    $ref: leadsToDefinition,
  }).flatMap(([keywords, test]) => keywords.split(' ').map((keyword) => [keyword, test] as const)),
);

/**
 * Whether a schema holds only what every engine is known to compile. Nearly all do, and to compile
 * one takes a hundred times as long as to see that.
 */
export function isPlain(schema: unknown, root: JsonObject): boolean {
  if (!isObject(schema)) return isFlag(schema);
  return Object.entries(schema).every(
    ([keyword, value]) =>
      plainValues.get(keyword)?.(value, root) ??
      (keyword.startsWith('x-') && typeof value !== 'object'),
  );
}

function isUnicodePattern(source: unknown): boolean {
  try {
    return isText(source) && Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

/** Not to another reference, which could go round in a circle. */
function leadsToDefinition(reference: unknown, root: JsonObject): boolean {
  const path = isText(reference) ? /^#\/(\$defs|definitions)\/(\w+)$/.exec(reference) : null;
  const [, section = '', name = ''] = path ?? [];
  const definitions = asObject(path && root[section]);
  const target = Object.hasOwn(definitions, name) ? definitions[name] : undefined;
  return isObject(target) && !('$ref' in target);
}
