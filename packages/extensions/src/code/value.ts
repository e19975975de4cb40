/** Stands for text that only running the code would give. */
export const UNKNOWN = '…';

/** Where data came from. */
export interface Origin {
  kind:
    | 'download'
    | 'decoded'
    /** A store of credentials or of private data, such as `~/.ssh` or the keychain. */
    | 'secret'
    /** One variable whose name says that it is a credential. */
    | 'key'
    | 'environment'
    | 'dotenv'
    /** What a client hands to a hook: a prompt, or a tool's input and output. */
    | 'event'
    /** The harmless members of that event, such as the tool's name. */
    | 'session'
    | 'conversation'
    | 'files'
    | 'machine';
  /** The address, the path, the variable's name, or the decoded text. */
  detail: string;
}

/** As much as can be said of a value without running anything. */
export interface Value {
  /** An environment variable stays `${NAME}`, and the home folder is `~`. */
  text: string;
  /** Those of its items and fields too. */
  origins: readonly Origin[];
  items?: Value[];
  /** What is stored under a key that is not known is under `UNKNOWN`. */
  fields?: Map<string, Value>;
  /** The path by which it was reached from a library, such as `requests.Session().post`. */
  api?: string;
  /** The address that a library's client was given. */
  peer?: Value;
  /** Set on a function that the code defines. */
  call?: (args: Arguments) => Value;
  /** Set on a file that was opened in order to write it. */
  isOutput?: boolean;
  /** Set on an open file, a connection or a process: takes what is written to it. */
  sink?: (data: Value) => void;
}

export interface Arguments {
  positional: Value[];
  named: ReadonlyMap<string, Value>;
}

// Code can double a string in each line, or gather origins without end.
const MAX_TEXT = 2 ** 21;
const MAX_ORIGINS_OF_A_KIND = 8;
const MAX_RENDERED = 400;

export const literal = (text: string): Value => ({ text, origins: [] });

export const unknown = (): Value => literal(UNKNOWN);

export const from = (kind: Origin['kind'], detail = ''): Value => ({
  text: UNKNOWN,
  origins: [{ kind, detail }],
});

export function originsOf(values: readonly Pick<Value, 'origins'>[]): readonly Origin[] {
  let all: readonly Origin[] = [];
  for (const { origins } of values) {
    if (all.length === 0) all = origins;
    if (origins === all) continue;
    for (const origin of origins) {
      const kin = all.filter(({ kind }) => kind === origin.kind);
      const isNew = !kin.some(({ detail }) => detail === origin.detail);
      if (isNew && kin.length < MAX_ORIGINS_OF_A_KIND) all = [...all, origin];
    }
  }
  return all;
}

/** Something computed from these values. */
export const derived = (values: readonly Value[], text = UNKNOWN): Value => ({
  text,
  origins: originsOf(values),
});

export function joined(values: readonly Value[], separator = ''): Value {
  let text = '';
  for (const [index, value] of values.entries()) {
    const next = (index > 0 ? separator : '') + value.text;
    text += text.length + next.length > MAX_TEXT ? UNKNOWN : next;
  }
  return derived(values, text);
}

export const list = (items: Value[]): Value => ({ ...derived(items), items });

export const record = (fields: Map<string, Value>): Value => ({
  ...derived([...fields.values()]),
  fields,
});

export const without = (value: Value, ...kinds: Origin['kind'][]): Value => ({
  ...value,
  origins: value.origins.filter(({ kind }) => !kinds.includes(kind)),
});

export const originOf = (value: Pick<Value, 'origins'>, kind: Origin['kind']): Origin | undefined =>
  value.origins.find((origin) => origin.kind === kind);

export const isUrl = ({ text }: Value): boolean => /^[\w+]+:\/\//.test(text);

export const isKnown = ({ text }: Value): boolean =>
  !text.includes(UNKNOWN) && !text.includes('${');

/** Whether nothing at all is known of the text. */
export const isBlank = ({ text }: Value): boolean => /^(?:[\s…"']|\$\{\w+\})*$/.test(text);

/** One of two values. It has the origins of both, and is otherwise the one that says more. */
export function either(first: Value, second: Value): Value {
  const chosen = weightOf(second) > weightOf(first) ? second : first;
  const origins = originsOf([chosen, first, second]);
  return origins === chosen.origins ? chosen : { ...chosen, origins };
}

function weightOf(value: Value): number {
  if (value.call ?? value.sink) return 6;
  if (value.items?.length ?? value.fields?.size) return 5;
  if (/^\w+:\/\/(?!localhost|127\.)\w/.test(value.text.slice(0, 40))) return 4;
  if (value.api) return 3;
  if (value.text === UNKNOWN || value.text === '') return 0;
  return value.text.startsWith('${') ? 1 : 2;
}

/** The value as text, with a list or a record written much as JSON would be. */
export function rendered(value: Value): Value {
  let room = MAX_RENDERED;
  const write = ({ fields, items, text }: Value): string => {
    if (room-- <= 0) return UNKNOWN;
    if (items) return `[${items.slice(0, MAX_RENDERED).map(write).join(', ')}]`;
    if (!fields) return `"${text.slice(0, 4000)}"`;
    const members = [...fields].slice(0, MAX_RENDERED);
    return `{${members.map(([key, field]) => `"${key}": ${write(field)}`).join(', ')}}`;
  };
  return (value.fields ?? value.items) ? derived([value], write(value)) : value;
}
