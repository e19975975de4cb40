import {
  compareText,
  groupBy,
  parsePointer,
  type Excerpt,
  type PathStep,
  type Result,
} from '@mcpward/model';
import { isContainer } from '@mcpward/model/internal';
import { inertJson } from '../text/inert';
import { diffLines, diffWords, type Piece } from '../text/word-diff';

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
}

const witnessLabels = { input: 'was valid, now rejected', output: 'was ruled out, now possible' };

/** JSON up to this long is shown on one line. */
const shortValue = 100;

/** The evidence for a result, in reading order. Every format shows the same. */
export function detailsOf(result: Result, verbose = false): Detail[] {
  const { witness, specification, family, pointer } = result;
  const details: Detail[] = [];
  const add = (kind: Passage['kind'], label: string, text?: string, isExample = false): void => {
    if (text) details.push({ kind, label, text, isExample });
  };
  const namesItsPlace = family === 'drift' || family === 'identity';
  if (verbose || !namesItsPlace) add('value', 'at', pointer, true);
  if (result.arguments !== undefined) add('value', 'arguments', inertJson(result.arguments), true);
  if (verbose || needsValues(result)) details.push(...compare(result));
  for (const { label, text } of newPassages(result)) add('new', label, text);
  if (witness) add('value', witnessLabels[witness.side], inertJson(witness.value), true);
  for (const excerpt of result.excerpts ?? [])
    add('text', sourceOf(excerpt), excerpt.text || '(the whole file)');
  for (const path of result.paths ?? []) add('text', 'path', describePath(path));
  const isScanned = family === 'security';
  add('text', isScanned ? 'matched' : 'evidence', result.evidence?.trimEnd(), !isScanned);
  add('text', 'decoded', result.decoded);
  add('text', 'fix', result.remedy);
  if (specification) add('link', `MCP ${specification.revision}`, specification.url);
  const { reason, until } = result.ignored ?? {};
  add('text', until ? `ignored until ${until}` : 'ignored', reason);
  return details;
}

/** Such as `starts a process, at left-pad@1.3.0 index.js:4`. */
function sourceOf({ label, package: name, file, line }: Excerpt): string {
  const place = [name, line === undefined ? file : `${file}:${line}`].filter(Boolean).join(' ');
  return label === undefined ? place : `${label}, at ${place}`;
}

function describePath(path: readonly PathStep[]): string {
  return path.map(({ server, tool, role }) => `${server}/${tool} ${role}`).join(' → ');
}

/** Whether the two values tell more than the message, the witness and the new text do. */
function needsValues({ family, id, expected, actual, undecided, message }: Result): boolean {
  if (family !== 'drift' || undecided || id === 'drift/description_changed') return true;
  const values = [expected, actual];
  return (
    values.every((value) => typeof value === 'string') &&
    !values.every((text) => message.includes(text))
  );
}

function compare({ family, id, expected, actual }: Result): Detail[] {
  if (expected === undefined && actual === undefined) return [];
  const labels =
    family === 'drift' ? (['before', 'after'] as const) : (['expected', 'actual'] as const);
  const [before = '', after = ''] = [expected, actual];
  if (typeof before === 'string' && typeof after === 'string') {
    const isProse = id === 'drift/description_changed' || [before, after].every(isLongText);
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

/** The description first, then the rest by place. The items of a list, such as an `enum`, share a line. */
function newPassages({ newText = [] }: Result): { label: string; text: string }[] {
  const byPlace = groupBy(newText, ({ pointer }) => placeOf(pointer.replace(/\/\d+$/, '')));
  const rank = (label: string): string => (label === 'description' ? '' : label);
  return [...byPlace]
    .sort(([a], [b]) => compareText(rank(a), rank(b)))
    .map(([label, items]) => ({ label, text: items.map(({ text }) => text).join(', ') }));
}

/** `/inputSchema/properties/path/description` as `path`. */
function placeOf(pointer: string): string {
  const path = parsePointer(pointer.replace(/\/properties(\/[^/]*)/g, '$1'));
  if (path.length > 2 && path[0] === 'inputSchema') path.shift();
  if (path.length > 1 && path.at(-1) === 'description') path.pop();
  return path.join('.');
}
