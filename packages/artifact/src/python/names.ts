import { basename } from 'node:path';

/** As PEP 503 has it. */
export function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/** A wheel or a source archive is called `name-version…`. */
export function wheelOf(path: string): { name: string; version?: string } {
  const file = basename(path).replace(/\.(?:whl|tar\.gz)$/, '');
  const [, name = file, version] = /^(.+?)-(\d[^-]*)/.exec(file) ?? [];
  return { name: normalizeName(name), ...(version && { version }) };
}
