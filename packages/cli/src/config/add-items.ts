import { isDeepStrictEqual } from 'node:util';
import { YamlFile } from '@mcpward/files/yaml';
import { asArray, asObject, McpwardError } from '@mcpward/model';
import {
  isCollection,
  isMap,
  isScalar,
  isSeq,
  parseDocument,
  stringify,
  type Pair,
  type ParsedNode,
  type YAMLMap,
} from 'yaml';

interface Addition {
  file: string;
  /** The keys that lead to the list. Those that are missing are made. */
  path: readonly string[];
  items: readonly string[];
}

type Insertion = [offset: number, text: string];

/**
 * Adds items to a list in a YAML text. It only inserts, so comments and layout stay as they were.
 * It refuses an edit that would mean anything more, as one under an anchor can.
 */
export function withItemsAdded(text: string, { file, path, items }: Addition): string {
  const source = new YamlFile(file, text);
  const before = source.value();
  const list = [...asArray(path.reduce((value, key) => asObject(value)[key], before)), ...items];
  const root = parseDocument(text).contents;
  const insertion = isMap(root) ? insertionIn(text, root, path, { list, items }) : undefined;
  if (insertion) {
    const [offset, added] = insertion;
    const lineEnd = /\r\n/.test(text) ? '\r\n' : '\n';
    const edited = text.slice(0, offset) + added.replaceAll('\n', lineEnd) + text.slice(offset);
    if (isDeepStrictEqual(valueOf(file, edited), withValue(before, path, list))) return edited;
  }
  throw new McpwardError(
    `${path.join('.')} cannot be added to as it is written, so nothing was changed.`,
    {
      location: source.locate(path),
      remedy: `Add ${inFlow(items)} to it yourself, and run this again.`,
    },
  );
}

function insertionIn(
  text: string,
  map: YAMLMap.Parsed,
  [key = '', ...below]: readonly string[],
  added: { list: readonly unknown[]; items: readonly string[] },
): Insertion | undefined {
  const pair = map.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  if (!pair) return newMember(text, map, withValue({}, [key, ...below], added.list));
  const { value } = pair;
  if (isMap(value) && below.length > 0) return insertionIn(text, value, below, added);
  if (isSeq(value) && below.length === 0) {
    const last = value.items.at(-1);
    if (value.flow) {
      const items = inFlow(added.items).slice(1, -1);
      return last ? [last.range[1], `, ${items}`] : [value.range[0] + 1, items];
    }
    const lines = inBlock(added.items, columnOf(text, value.range[0]));
    return last && [endOfLine(text, last.range[1]), lines];
  }
  // A key with nothing under it, or only comments.
  if (!isScalar(value) || value.source !== '') return undefined;
  const colon = text.indexOf(':', pair.key.range[1]) + 1;
  const missing = withValue({}, below, added.list);
  if (below.length === 0 || map.flow) return [colon, ` ${inFlow(missing)}`];
  return [endOfLine(text, colon), inBlock(missing, columnOf(text, pair.key.range[0]) + 2)];
}

function newMember(text: string, map: YAMLMap.Parsed, member: unknown): Insertion | undefined {
  const last = map.items.at(-1);
  if (map.flow) {
    const members = inFlow(member).slice(1, -1);
    return last ? [endOf(last), `, ${members}`] : [map.range[0] + 1, members];
  }
  return last && [endOfLine(text, endOf(last)), inBlock(member, columnOf(text, last.key.range[0]))];
}

/** Where a member's own text ends. The range of a block takes in the comments that follow it. */
function endOf(item: ParsedNode | Pair<ParsedNode, ParsedNode | null>): number {
  const node = 'key' in item ? (item.value ?? item.key) : item;
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOf(last) : node.range[1];
}

function endOfLine(text: string, offset: number): number {
  // A block of text ends after its line break.
  const from = text.slice(0, offset).replace(/\r?\n$/, '').length;
  return from + text.slice(from).search(/\r?\n|$/);
}

function columnOf(text: string, offset: number): number {
  return offset - text.lastIndexOf('\n', offset - 1) - 1;
}

function inFlow(value: unknown): string {
  const options = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 } as const;
  return stringify(value, options).trimEnd();
}

function inBlock(value: unknown, indent: number): string {
  const lines = stringify(value, { lineWidth: 0 }).trimEnd().split('\n');
  return lines.map((line) => `\n${' '.repeat(indent)}${line}`).join('');
}

function withValue(root: unknown, [key, ...below]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  return { ...asObject(root), [key]: withValue(asObject(root)[key], below, value) };
}

function valueOf(file: string, text: string): unknown {
  try {
    return new YamlFile(file, text).value();
  } catch {
    return undefined;
  }
}
