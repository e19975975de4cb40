import type { JSONVisitor } from 'jsonc-parser';

type Path = readonly (string | number)[];

export interface Member {
  path: Path;
  line: number;
  /** Only for a value that is neither an object nor a list. */
  literal?: unknown;
}

/** Where each value is, down to a depth, in JSON text that is known to parse. */
export async function membersOf(text: string, depth: number): Promise<Member[]> {
  const { visit } = await import('jsonc-parser');
  const members: Member[] = [];
  let level = 0;
  const add = (line: number, path: () => Path, literal?: unknown): void => {
    if (level <= depth) members.push({ path: path(), line: line + 1, literal });
  };
  // The parser can skip a subtree itself, but its paths are wrong from then on.
  const begin: JSONVisitor['onObjectBegin'] = (_offset, _length, line, _column, path) => {
    add(line, path);
    level += 1;
  };
  const end = (): void => {
    level -= 1;
  };
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (literal, _offset, _length, line, _column, path) => add(line, path, literal),
    },
    { allowTrailingComma: true },
  );
  return members;
}

/** The line of the value at a path or, if there is none, of its nearest ancestor. */
export async function lineOfPath(text: string, wanted: readonly string[]): Promise<number> {
  const members = await membersOf(text, wanted.length);
  const isOnTheWay = ({ path }: Member): boolean =>
    path.every((key, index) => String(key) === wanted[index]);
  return members.findLast(isOnTheWay)?.line ?? 1;
}
