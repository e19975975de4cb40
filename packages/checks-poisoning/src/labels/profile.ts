import { asObject, type JsonObject } from '@mcpward/model';
import { kindOfVerb, type VerbKind } from './verbs';

/** What a tool says of itself, in the forms that signs are matched against. */
export interface Profile {
  name: string;
  /** The name as lower-case words with spaces between them. */
  words: string;
  /** Whether the first verb of its name only looks things up, as in `list_deleted_items`. */
  isLookup: boolean;
  /** What the first verb of its name, or else of its description, says that it does. */
  verb?: VerbKind;
  /** The first sentence of its description, which states the job. */
  opening: string;
  /** Its title and the sentences of its description. */
  sentences: string[];
  parameters: Parameter[];
  hints: JsonObject;
}

export interface Parameter {
  name: string;
  words: string;
  description: string;
  /** Whether it takes any text, as opposed to a number or a choice. */
  isFreeText: boolean;
  format: unknown;
}

/** A tool states its job early, and this bounds the time that any pattern can take. */
const longestText = 2000;

const lookups =
  'get|list|search|find|read|describe|show|view|count|retrieve|lookup|check|validate|explain|preview|estimate|format|convert|analy[sz]e|lint';
const actions =
  'run|exec|execute|eval|delete|remove|purge|drop|destroy|wipe|kill|clear|send|post|publish|create|update|set|write|add';
const firstVerb = new RegExp(`\\b(?:(${lookups})|${actions})\\b`);

export function profileOf(tool: JsonObject): Profile {
  const name = textOf(tool.name);
  const words = spaced(name);
  const hints = asObject(tool.annotations);
  const sentences = textOf(tool.description)
    .split(/(?<=[.!?])\s+|(?<=。)|\n\s*(?=[\n*#-]|[A-Z]\w*:)/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
  return {
    name,
    words,
    isLookup: firstVerb.exec(words)?.[1] !== undefined && !/ (?:and|or|then) /.test(words),
    verb: kindOfVerb(words, sentences[0] ?? ''),
    opening: sentences[0] ?? '',
    sentences: [...sentences, textOf(tool.title ?? hints.title)],
    parameters: Object.entries(asObject(asObject(tool.inputSchema).properties)).map(parameterOf),
    hints,
  };
}

function parameterOf([name, schema]: [string, unknown]): Parameter {
  const { type = 'string', enum: choices, description, format } = asObject(schema);
  const takesText = [type].flat().some((one) => one === 'string' || one === 'array');
  return {
    name,
    words: spaced(name),
    description: textOf(description),
    isFreeText: takesText && choices === undefined,
    format,
  };
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value.slice(0, longestText) : '';
}

function spaced(name: string): string {
  const split = name.replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1$3 $2$4');
  return (split.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
}
