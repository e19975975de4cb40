import { isDeepStrictEqual } from 'node:util';
import { McpwardError } from '@mcpward/model';
import type { Edit, Path, Written } from './edit';
import { jsonSyntax } from './json-syntax';
import type { Mention, Span, Syntax } from './syntax';
import { tomlSyntax } from './toml-syntax';

type Splice = readonly [start: number, end: number, text: string];
type Valued = Mention & { value: Span };

interface Style extends Pick<Syntax, 'key' | 'assign'> {
  write: (value: Written) => string;
}

/**
 * Edits the object at `root` of a JSON or TOML file that is known to parse. Comments, line ends and all
 * other text stay as they are, and a string that moves keeps its spelling.
 */
export function editText(text: string, file: string, root: Path, edits: readonly Edit[]): string {
  if (text.startsWith('\uFEFF')) return `\uFEFF${editText(text.slice(1), file, root, edits)}`;
  const syntax = /\.toml$/i.test(file) ? tomlSyntax : jsonSyntax;
  const style = styleOf(syntax, syntax.survey(text, root).spellings);
  return edits.reduce((before, edit) => {
    const mentions = syntax
      .survey(before, root)
      .mentions.filter(({ path }) => isDeepStrictEqual(path, [...root, ...edit.path]));
    return splicesFor(before, mentions, edit, style).reduceRight(
      (rest, [start, end, put]) => rest.slice(0, start) + put + rest.slice(end),
      before,
    );
  }, text);
}

function styleOf({ key, assign }: Syntax, spellings: ReadonlyMap<string, string>): Style {
  const write = (value: Written): string => {
    if (typeof value === 'string') return spellings.get(value) ?? JSON.stringify(value);
    if (Array.isArray(value)) return `[${value.map(write).join(', ')}]`;
    const members = Object.entries(value).map(([name, one]) => key(name) + assign + write(one));
    return `{ ${members.join(', ')} }`;
  };
  return { key, assign, write };
}

/** In the order of the text. */
function splicesFor(text: string, mentions: Mention[], edit: Edit, style: Style): Splice[] {
  if (edit.op === 'rename') return mentions.map(({ key }) => [...key, style.key(edit.key)]);
  const [first, second] = mentions;
  if (!first?.value || second) {
    throw new McpwardError(`its "${edit.path.join('.')}" is not written as one value`, {
      remedy: 'Write it once, as a key and its value.',
    });
  }
  const member = { ...first, value: first.value };
  switch (edit.op) {
    case 'set':
      return [[...member.value, style.write(edit.value)]];
    case 'insertBefore':
      return [
        insertion(text, member, style.key(edit.key) + style.assign + style.write(edit.value)),
      ];
    case 'remove':
      return removal(text, member);
    case 'prepend':
      return [prefix(text, member, edit.items.map(style.write).join(', '))];
    case 'shift':
      return [prefixRemoval(text, member, edit.count)];
  }
}

function insertion(text: string, { start, key, inBraces }: Valued, member: string): Splice {
  const before = text.slice(0, start);
  const space = before.slice(before.trimEnd().length);
  const [, lineEnd, indent = ''] = /(\r?\n)?([ \t]*)$/.exec(space) ?? [];
  const gap = inBraces ? `,${lineEnd ?? ''}${indent}` : (lineEnd ?? '\n') + indent;
  return [start, start, text.slice(start, key[0]) + member + gap];
}

function removal(text: string, { start, value: [, end], inBraces }: Valued): Splice[] {
  const after = matchAt(text, end, inBraces ? /\s*,\s*/y : /[ \t]*(?:\r?\n[ \t]*)?/y);
  if (after !== undefined) return [[start, end + after.length, '']];
  // The last member has no comma of its own, so that of its neighbour goes.
  const before = text.slice(0, start).trimEnd();
  return [[before.endsWith(',') ? before.length - 1 : start, end, '']];
}

/** The new items share a line, which is their own if the list has one for each item. */
function prefix(text: string, { value: [open], items = [] }: Valued, written: string): Splice {
  if (items.length === 0) return [open + 1, open + 1, written];
  const gap = matchAt(text, open + 1, /\s+/y);
  return [open + 1, open + 1, gap ? `${gap}${written},` : `${written}, `];
}

function prefixRemoval(text: string, { value: [open], items = [] }: Valued, count: number): Splice {
  const [, end = open + 1] = items[count - 1] ?? [];
  const hasGap = matchAt(text, open + 1, /\s/y) !== undefined;
  const comma = matchAt(text, end, hasGap ? /\s*,/y : /\s*, ?/y) ?? '';
  return [open + 1, end + comma.length, ''];
}

function matchAt(text: string, at: number, sticky: RegExp): string | undefined {
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0];
}
