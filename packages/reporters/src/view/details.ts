import { groupBy, listOf, type Excerpt, type PathStep, type Result } from '@mcpward/model';
import { abilities, isContainer } from '@mcpward/model/internal';
import { inertJson } from '../text/inert';
import { diffLines, diffWords, type Piece } from '../text/word-diff';
import { arrivalsOf } from './new-text';
import { concernOf, isChange } from './results';

/** One thing to show under a result's message. Its strings are still the server's raw text. */
export type Detail = Comparison | Passage;

export interface Comparison {
  /** `words` for prose, `lines` for JSON. */
  kind: 'words' | 'lines';
  labels: readonly [string, string];
  pieces: Piece[];
}

export interface Passage {
  /** `new` is text that arrives with a change, and `value` is one line of JSON. */
  kind: 'text' | 'new' | 'value' | 'link';
  label: string;
  text: string;
  /** It illustrates the result, so one may stand for those of a whole folded entry. */
  isExample?: boolean;
  /** One of what may be very many lines of code. */
  isExcerpt?: boolean;
}

const witnessLabels = {
  input: 'was valid, now rejected',
  output: 'was ruled out, now possible',
  permission: 'now allowed',
};

/** JSON up to this long is shown on one line. */
const shortValue = 100;

/** The evidence for a result, in reading order. Every format shows the same. */
export function detailsOf(result: Result, verbose = false): Detail[] {
  const { witness, specification, pointer } = result;
  const details: Detail[] = [];
  const add = (kind: Passage['kind'], label: string, text?: string, isExample = false): void => {
    if (text) details.push({ kind, label, text, isExample });
  };
  const namesItsPlace = isChange(result) || pointer.startsWith('/identity');
  if (verbose || !namesItsPlace) add('value', 'at', pointer, true);
  if (result.arguments !== undefined) add('value', 'arguments', inertJson(result.arguments), true);
  if (verbose || needsValues(result)) details.push(...compare(result));
  for (const { name, evidence } of result.labels ?? [])
    add('text', `can ${abilities[name]}`, evidence);
  for (const { label, text } of arrivalsOf(result)) add('new', label, text);
  if (witness) add('value', witnessLabels[witness.side], inertJson(witness.value), true);
  details.push(...sourcesOf(result));
  const isScanned = concernOf(result) === 'security';
  add('text', isScanned ? 'matched' : 'evidence', result.evidence?.trimEnd(), !isScanned);
  add('text', 'decoded', result.decoded);
  add('text', 'fix', result.remedy);
  if (specification) add('link', `MCP ${specification.revision}`, specification.url);
  const { reason, until } = result.ignored ?? {};
  add('text', until ? `ignored until ${until}` : 'ignored', reason);
  return details;
}

/** The lines of code and the ways through tools that a result rests on. */
export function sourcesOf({ excerpts = [], paths = [] }: Result): Passage[] {
  const byLine = groupBy(excerpts, (one) =>
    JSON.stringify([one.package, one.file, one.line, one.text]),
  );
  return [
    ...[...byLine.values()].map((same) => ({
      label: sourceOf(same),
      text: same[0].text ?? 'the whole file',
      isExcerpt: true,
    })),
    ...paths.map((path) => ({ label: 'path', text: describePath(path) })),
  ].map((passage) => ({ kind: 'text', ...passage }));
}

/** Such as `starts a process, at left-pad@1.3.0 index.js:4`. */
function sourceOf(same: readonly [Excerpt, ...Excerpt[]]): string {
  const [{ package: name, file, line }] = same;
  const labels = listOf(
    same.flatMap(({ label }) => label ?? []),
    same.length,
  );
  const place = [name, line === undefined ? file : `${file}:${line}`].filter(Boolean).join(' ');
  return labels ? `${labels}, at ${place}` : place;
}

function describePath(path: readonly PathStep[]): string {
  const tools = path.map(({ server, tool }) => `${server}/${tool}`);
  const steps = path.map(({ role }, index) =>
    tools[index] === tools[index - 1] ? `, ${role}` : ` → ${tools[index] ?? ''} ${role}`,
  );
  return steps.join('').slice(' → '.length);
}

/** Whether the two values tell more than the message, the witness and the new text do. */
function needsValues(result: Result): boolean {
  const { expected, actual, undecided, message } = result;
  if (!isChange(result) || undecided || isRewording(result)) return true;
  const values = [expected, actual];
  return (
    values.every((value) => typeof value === 'string') &&
    !values.every((text) => message.includes(text))
  );
}

function isRewording({ id }: Result): boolean {
  return id === 'drift/description_changed';
}

function compare(result: Result): Detail[] {
  const { expected, actual } = result;
  if (expected === undefined && actual === undefined) return [];
  const labels = isChange(result)
    ? (['before', 'after'] as const)
    : (['expected', 'actual'] as const);
  const [before = '', after = ''] = [expected, actual];
  if (typeof before === 'string' && typeof after === 'string') {
    const isProse = isRewording(result) || [before, after].every(isLongText);
    if (isProse && before !== after)
      return [{ kind: 'words', labels, pieces: diffWords(before, after) }];
  }
  const values = [expected, actual].flatMap((value, side): Passage[] =>
    value === undefined
      ? []
      : [{ kind: 'value', label: labels[side] ?? '', text: inertJson(value) }],
  );
  const areAlike = values.length === 2 && [before, after].every(isContainer);
  if (!areAlike || values.every(({ text }) => text.length <= shortValue)) return values;
  const pieces = diffLines(`${inertJson(before, 2)}\n`, `${inertJson(after, 2)}\n`);
  return [{ kind: 'lines', labels, pieces }];
}

function isLongText(text: string): boolean {
  return text.length > shortValue / 2 && /\s/.test(text);
}
