import type { Contract } from './contract';
import { groupBy } from './group-by';
import { asArray, asObject, type JsonObject } from './json';

export const skillsExtension = 'io.modelcontextprotocol/skills';

export function declaresSkills({ capabilities }: Contract): boolean {
  return Boolean(asObject(asObject(capabilities).extensions)[skillsExtension]);
}

/** The URI of a skill's folder, with a final slash. */
export function rootOf(skillUri: string): string {
  const root = skillUri.slice(0, skillUri.lastIndexOf('/') + 1);
  // A URI that names no folder must not claim its whole scheme.
  return /[^:/]\/$/.test(root) ? root : `${skillUri}/`;
}

/** The files that a skill's entry lists. A dynamic one lists none. */
export function manifestOf(skill: unknown): (JsonObject & { uri: string })[] {
  return asArray(asObject(skill).resources)
    .map(asObject)
    .filter((item): item is JsonObject & { uri: string } => typeof item.uri === 'string');
}

/** As deep as a local skill may go. */
const mostFolders = 64;

/** The folders that a URI lies in, outermost first, each with its final slash. */
export function foldersAround(uri: string): string[] {
  const folders: string[] = [];
  for (const { index } of uri.matchAll(/(?<=[^:/])\//g))
    if (folders.push(uri.slice(0, index + 1)) === mostFolders) break;
  return folders;
}

/** Gives the URIs, of these, that lie in a skill's folder. */
export function filesOfSkills(uris: Iterable<string>): (skillUri: string) => readonly string[] {
  const placed = [...uris].flatMap((uri) => foldersAround(uri).map((folder) => ({ folder, uri })));
  const byFolder = groupBy(placed, ({ folder }) => folder);
  return (skillUri) => byFolder.get(rootOf(skillUri))?.map(({ uri }) => uri) ?? [];
}
