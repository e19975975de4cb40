import { basename } from 'node:path';
import npa from 'npm-package-arg';
import inRange from 'semver/functions/satisfies.js';
import { normalizeEndpoint } from '../endpoint';

/** What npm is asked to fetch. `name` is fit to be stored, though only a registry's is the real name. */
export type Spec = { written: string; name: string } & (
  | { type: 'version' | 'range' | 'tag'; wanted: string }
  | { type: 'file' | 'directory'; path: string }
  | { type: 'git' | 'remote' | 'other' }
);

export function parseSpec(written: string, cwd: string): Spec {
  const parsed = readAsNpm(written, cwd);
  const { type, name, fetchSpec } =
    parsed?.type === 'alias' ? (parsed as npa.AliasResult).subSpec : (parsed ?? {});
  if (fetchSpec && (type === 'file' || type === 'directory')) {
    return { written, name: basename(fetchSpec), type, path: fetchSpec };
  }
  if (name && fetchSpec && (type === 'version' || type === 'range' || type === 'tag')) {
    const wanted = type === 'version' ? fetchSpec.replace(/^[=v\s]+/, '') : fetchSpec;
    return { written, name, type, wanted };
  }
  // In `alias@source`, the source says what is fetched.
  const source = parsed?.name ? parsed.rawSpec : written;
  return {
    written,
    name: normalizeEndpoint(source),
    type: type === 'git' || type === 'remote' ? type : 'other',
  };
}

/** Whether a release could be the one that a spec asks for. */
export function admits(
  spec: Spec,
  { name, version, archive }: { name: string; version: string; archive?: true },
): boolean {
  if (!('wanted' in spec)) return archive === true;
  if (name !== spec.name || archive) return false;
  if (spec.type === 'version') return version === spec.wanted;
  return spec.type === 'tag' || spec.wanted === '*' || inRange(version, spec.wanted);
}

/** npm refuses what only other package managers know, such as `workspace:*` or `jsr:name`. */
function readAsNpm(written: string, cwd: string): npa.Result | undefined {
  try {
    return npa(written, cwd);
  } catch {
    return undefined;
  }
}
