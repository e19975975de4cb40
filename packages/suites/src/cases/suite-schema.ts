import type { JsonObject } from '@mcpward/model';

const closed = (description: string, properties: JsonObject): JsonObject => ({
  type: 'object',
  description,
  additionalProperties: false,
  properties,
});
const mapOf = (description: string, values: JsonObject): JsonObject => ({
  type: 'object',
  description,
  additionalProperties: values,
});
const text = (description: string): JsonObject => ({ type: 'string', minLength: 1, description });
const texts = (description: string): JsonObject => ({
  type: 'array',
  items: { type: 'string', minLength: 1 },
  description,
});
const flag = (description: string): JsonObject => ({ type: 'boolean', description });
const number = (description: string): JsonObject => ({ type: 'number', description });
const size = (description: string): JsonObject => ({ type: 'integer', minimum: 0, description });

const conditions = closed('What every value at this path must meet.', {
  exists: flag('Whether the path matches anything.'),
  count: size('How many values the path matches.'),
  equals: { description: 'The exact value.' },
  contains: { description: 'Part of a string, an item of a list, or some members of an object.' },
  not_contains: { description: 'The opposite of `contains`.' },
  matches: text('A regular expression that is found in the string.'),
  length: size('The number of characters, items or members.'),
  greater_than: number('The value is above this number.'),
  at_least: number('The value is this number or more.'),
  less_than: number('The value is below this number.'),
  at_most: number('The value is this number or less.'),
});

const expectations = closed('What the reply must be. By default, a success.', {
  tool_is_error: flag('Whether the result has `isError: true`.'),
  protocol_error_code: { type: 'integer', description: 'The code of the JSON-RPC error.' },
  rejected: flag('Whether the server refuses, with either a tool error or a protocol error.'),
  output_matches_schema: flag(
    '`true` requires an `outputSchema` that `structuredContent` matches. `false` turns the check off.',
  ),
  jsonpath: mapOf(
    'JSONPaths into the result, each with the value it must have. `json:$…` reads the JSON in a text block.',
    {},
  ),
  assert: mapOf('JSONPaths into the result, each with conditions.', {
    ...conditions,
    minProperties: 1,
  }),
  golden: text('A file that holds the expected reply, written by `run --update-golden`.'),
  mask: texts('JSONPaths of values that the golden file leaves out, such as ids and times.'),
  mask_text: texts('Regular expressions for text that the golden file leaves out.'),
});

const shared = {
  tool: text('The tool to call.'),
  prompt: text('The prompt to get.'),
  resource: text('The URI of the resource to read.'),
  timeout_ms: {
    type: 'integer',
    minimum: 1,
    maximum: 2_147_483_647,
    description: 'How long a case waits for its reply. By default, `timeouts.call_ms`.',
  },
};

const suiteCase = closed('One request, and what must come back.', {
  name: text('The name in reports, and for `--grep`.'),
  ...shared,
  args: { type: 'object', description: 'The arguments. `{{saved.NAME}}` is a saved value.' },
  expect: expectations,
  save: mapOf(
    'Names, each with the JSONPath of a value that later cases use as `{{saved.NAME}}`.',
    { type: 'string' },
  ),
});

/** One entry of `suites`, as a draft-07 JSON Schema with no `$ref`. */
export const suiteSchema: JsonObject = {
  ...closed('Cases that run in order. A case may name its own tool, prompt or resource.', {
    name: text('A name for the suite, which `--grep` also matches.'),
    ...shared,
    cases: {
      type: 'array',
      description: 'The cases, in the order in which they run.',
      minItems: 1,
      items: { ...suiteCase, required: ['name'] },
    },
  }),
  required: ['cases'],
};
