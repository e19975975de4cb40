import { count, flag, list, map, number, section, text } from '@mcpward/schema/internal';

const filled = { type: 'string', minLength: 1 } as const;

const conditions = section('What every value at this path must meet.', {
  exists: flag('Whether the path matches anything.'),
  count: count('How many values the path matches.', 0),
  equals: { description: 'The exact value.' },
  contains: { description: 'Part of a string, an item of a list, or some members of an object.' },
  not_contains: { description: 'The opposite of `contains`.' },
  matches: text('A regular expression that is found in the string.'),
  length: count('The number of characters, items or members.', 0),
  greater_than: number('The value is above this number.'),
  at_least: number('The value is this number or more.'),
  less_than: number('The value is below this number.'),
  at_most: number('The value is this number or less.'),
});

const expectations = section('What the reply must be. By default, a success.', {
  tool_is_error: flag('Whether the result has `isError: true`.'),
  protocol_error_code: { type: 'integer', description: 'The code of the JSON-RPC error.' },
  rejected: flag('Whether the server refuses, with either a tool error or a protocol error.'),
  output_matches_schema: flag(
    '`true` requires an `outputSchema` that `structuredContent` matches. `false` turns the check off.',
  ),
  jsonpath: map(
    'JSONPaths into the result, each with the value it must have. `json:$…` reads the JSON in a text block.',
    {},
  ),
  assert: map('JSONPaths into the result, each with conditions.', {
    ...conditions,
    minProperties: 1,
  }),
  golden: text('A file that holds the expected reply, written by `run --update-golden`.'),
  mask: list('JSONPaths of values that the golden file leaves out, such as ids and times.', filled),
  mask_text: list('Regular expressions for text that the golden file leaves out.', filled),
});

const answers = section('What to say if the server asks for input.', {
  elicitation: {
    description: 'A value for each field of its forms, or `decline` or `cancel`.',
    anyOf: [{ type: 'object' }, { enum: ['decline', 'cancel'] }],
  },
  sampling: text("The text of the model's reply."),
  roots: list('The URIs of the roots.', filled),
});

const shared = {
  tool: text('The tool to call.'),
  prompt: text('The prompt to get.'),
  resource: text('The URI of the resource to read.'),
  timeout_ms: count(
    'How long a case may take, tasks and retries included. By default, `timeouts.call_ms`.',
  ),
};

const suiteCase = section(
  'One request, and what must come back.',
  {
    name: text('The name in reports, and for `--grep`.'),
    ...shared,
    args: { type: 'object', description: 'The arguments. `{{saved.NAME}}` is a saved value.' },
    answers,
    expect: expectations,
    save: map(
      'Names, each with the JSONPath of a value that later cases use as `{{saved.NAME}}`.',
      { type: 'string' },
    ),
  },
  ['name'],
);

/** One entry of `suites`, as a draft-07 JSON Schema with no `$ref`. */
export const suiteSchema = section(
  'Cases that run in order. A case may name its own tool, prompt or resource.',
  {
    name: text('A name for the suite, which `--grep` also matches.'),
    ...shared,
    cases: { ...list('The cases, in the order in which they run.', suiteCase), minItems: 1 },
  },
  ['cases'],
);
