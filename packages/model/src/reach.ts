import { groupBy } from './group-by';
import { compareText } from './json';

/** What each kind of sign says of the code, gravest first. */
const meanings = {
  install: 'runs at install',
  email: 'holds a fixed e-mail address',
  process: 'starts a process',
  eval: 'evaluates code',
  load: 'loads code that could not be followed',
  native: 'holds a native binary',
  unread: 'is unread',
  request: 'sends a request to a fixed host',
  network: 'uses the network',
  host: 'names a host',
  env: 'reads the environment',
} as const;

export type SignKind = keyof typeof meanings;

export const signKinds = Object.keys(meanings) as SignKind[];

/** One place where code reaches outside itself. */
export interface Sign {
  kind: SignKind;
  /** The address, host, variable or call, with constants folded. */
  detail: string;
  /** Relative to the package. */
  file: string;
  line: number;
  /** The line, or its part around the sign. */
  text: string;
  /** Tells this use from others with the same detail. Only kinds whose uses are counted have it. */
  mark?: string;
}

/**
 * A package's signs as they are pinned: a line for each kind and detail, such as
 * `host api.example.com`, or `process spawn git #1fa,9bc` with a mark for each counted use.
 */
export type Reach = readonly string[];

/** A mark of this length stands for code that nobody writes twice by chance. Shorter code has a shorter one. */
export const distinctMarkLength = 6;

export function reachOf(signs: readonly Sign[]): Reach {
  return [...groupBy(signs, nameOfSign)]
    .map(([name, uses]) => {
      const marks = uses.flatMap(({ mark }) => mark ?? []).sort(compareText);
      return marks.length > 0 ? `${name} #${marks.join(',')}` : name;
    })
    .sort(compareText);
}

/** The marks of each line of a reach, by the sign's name. */
export function marksIn(reach: Reach): Map<string, string[]> {
  return new Map(
    reach.map((line) => {
      const at = line.search(/ #[\da-f,]+$/);
      return at < 0 ? [line, []] : [line.slice(0, at), line.slice(at + 2).split(',')];
    }),
  );
}

/** The signs that a reach was made from, without their places. */
export function signsIn(reach: Reach): Sign[] {
  return [...marksIn(reach)].flatMap(([name, marks]) => {
    const kind = signKinds.find((each) => name.startsWith(`${each} `));
    if (kind === undefined) return [];
    const sign = { kind, detail: name.slice(kind.length + 1), file: '', line: 0, text: '' };
    return marks.length > 0 ? marks.map((mark) => ({ ...sign, mark })) : [sign];
  });
}

export function nameOfSign({ kind, detail }: Pick<Sign, 'kind' | 'detail'>): string {
  return `${kind} ${detail}`;
}

/** `starts a process (execSync curl)`. */
export function describeSign({ kind, detail }: Pick<Sign, 'kind' | 'detail'>): string {
  return `${meanings[kind]} (${detail})`;
}
