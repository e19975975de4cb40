import { McpwardError } from '@mcpward/model';

type Part = 'shared' | 'ours' | 'base' | 'theirs';

/** By the part that a marker ends, and its character. The base is there only in the diff3 styles. */
const nextPart: Record<Part, Partial<Record<string, Part>>> = {
  shared: { '<': 'ours' },
  ours: { '|': 'base', '=': 'theirs' },
  base: { '=': 'theirs' },
  theirs: { '>': 'shared' },
};

/**
 * A text with git's merge markers as it reads on either side, or `undefined` if it has none. What a
 * side lacks is left blank, so that its lines keep their numbers.
 */
export function splitSides(text: string, file: string): [ours: string, theirs: string] | undefined {
  const size = /^<{7,}/m.exec(text)?.[0].length;
  if (size === undefined) return undefined;
  // A base may hold a conflict of its own, with longer markers.
  const marker = new RegExp(`^([<|=>])\\1{${size - 1}}(?!\\1)`);

  const ours: string[] = [];
  const theirs: string[] = [];
  let part: Part = 'shared';
  let opened = 0;
  for (const line of text.split('\n')) {
    const character = marker.exec(line)?.[1];
    if (character) part = nextPart[part][character] ?? refuse(file, ours.length + 1);
    if (character === '<') opened = ours.length + 1;
    const textOn = (side: Part): string =>
      !character && (part === side || part === 'shared') ? line : '';
    ours.push(textOn('ours'));
    theirs.push(textOn('theirs'));
  }
  return part === 'shared' ? [ours.join('\n'), theirs.join('\n')] : refuse(file, opened);
}

function refuse(file: string, line: number): never {
  throw new McpwardError(`${file} has a merge conflict that is missing some of its markers.`, {
    location: { file, line },
    remedy: 'Bring them back with `git checkout --merge` on that file, and run this again.',
  });
}
