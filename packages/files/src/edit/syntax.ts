import type { Path } from './edit';

export type Span = readonly [start: number, end: number];

/** Where one member is written. TOML can name a table in several places, each of them a mention. */
export interface Mention {
  path: Path;
  /** Where it starts, which is before `key` if that is the last of several with dots between. */
  start: number;
  key: Span;
  /** Absent if this only names a table. */
  value?: Span;
  items?: Span[];
  /** Whether commas separate it from its neighbours, and not line ends. */
  inBraces: boolean;
}

/** What an editor has to know of a file format. */
export interface Syntax {
  /** The members at or under `root`, and how each string among them is spelt. */
  survey: (text: string, root: Path) => { mentions: Mention[]; spellings: Map<string, string> };
  key: (name: string) => string;
  /** Between a key and its value. */
  assign: string;
}

export function startsWith(path: Path, root: Path): boolean {
  return root.every((key, index) => path[index] === key);
}
