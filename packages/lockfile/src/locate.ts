import { membersOf, readText, type Member } from '@mcpward/files';
import { pinnedLists, type Subject } from '@mcpward/model';
import { sections } from './lockfile';

/** Gives the line of a subject or, failing that, of its server. */
export type Locator = (server: string, subject?: Subject) => number | undefined;

type Place = readonly unknown[];

/** A locator for any file. Each is indexed once, when first asked for. One that cannot be read has no lines. */
export function createFileLocator(): (
  file: string,
  ...place: Parameters<Locator>
) => Promise<number | undefined> {
  const locators = new Map<string, Locator | undefined>();
  return async (file, ...place) => {
    if (!locators.has(file))
      locators.set(file, await readText(file).then(createLocator, () => undefined));
    return locators.get(file)?.(...place);
  };
}

/** Indexes the text of a lockfile or a saved contract that has been read without error. */
export async function createLocator(text: string): Promise<Locator> {
  const lines = new Map<string, number>();
  for (const member of await membersOf(text, 5)) {
    const place = placeInLockfile(member) ?? placeInSingleServer(member);
    if (place && !lines.has(JSON.stringify(place))) lines.set(JSON.stringify(place), member.line);
  }
  const lineOf = (...place: unknown[]): number | undefined => lines.get(JSON.stringify(place));
  return (server, subject) => {
    const list = pinnedLists.find(({ kind }) => kind === subject?.kind);
    return (
      lineOf(server, list?.member, subject?.name) ??
      (subject?.kind === 'file' ? lineOf(server, 'files', subject.name) : undefined) ??
      lineOf(list?.member, subject?.name) ??
      lineOf(server)
    );
  };
}

/** `[server]` or `[server, list, name]`. */
function placeInLockfile({ path: [root, ...place] }: Member): Place | undefined {
  return sections.some((section) => section === root) && (place.length === 1 || place.length === 3)
    ? place
    : undefined;
}

/** `[list, name]`, in a lockfile of the original or a saved contract. */
function placeInSingleServer({ path, literal }: Member): Place | undefined {
  const [first, second] = path;
  if (path.length === 2 && first === 'tools' && typeof second === 'string') return path;
  if (typeof path.at(-2) !== 'number' || typeof literal !== 'string') return undefined;
  // A bare list holds tools.
  const member = path.at(-3) ?? 'tools';
  const list = pinnedLists.find((each) => each.member === member && each.key === path.at(-1));
  return list && [member, literal];
}
