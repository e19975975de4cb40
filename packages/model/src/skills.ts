import type { Contract } from './contract';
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
