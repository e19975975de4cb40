import { basename, resolve } from 'node:path';
import { normalizeEndpoint } from '../endpoint';

/** What npm is asked to fetch. `name` is fit to be stored, though only a registry's is the real name. */
export type Spec = { written: string; name: string } & (
  | { type: 'version' | 'range' | 'tag'; wanted: string }
  | { type: 'tarball' | 'folder'; path: string }
  | { type: 'git' | 'url' }
);

const registrySpec = /^((?:@[^/@\s]+\/)?[^/@:\s\\]+)(?:@(?!.*[:/])(.*))?$/;
const exactVersion = /^[=v]*(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/;
const tarball = /\.(?:tgz|tar\.gz|tar)$/i;

export function parseSpec(written: string, cwd: string): Spec {
  // In `alias@source`, the source says what is fetched.
  const source = written.replace(
    /^(?:@[^/@]+\/)?[^/@:]+@(?=npm:|file:|git[+:h]|https?:|\.*\/)/,
    '',
  );
  const isUrl = /^(?!file:)[a-z+]{2,}:\/\//i.test(source);
  if (!isUrl && (/^(?:file:|[./\\]|[a-z]:[\\/])/i.test(source) || tarball.test(source))) {
    const path = resolve(cwd, source.replace(/^file:(?:\/\/)?/, ''));
    return { written, name: basename(path), type: tarball.test(path) ? 'tarball' : 'folder', path };
  }

  const [, name, wanted = ''] = registrySpec.exec(source.replace(/^npm:/, '')) ?? [];
  if (name === undefined) {
    const type = /^https?:/.test(source) && !/\.git(?:#|$)/.test(source) ? 'url' : 'git';
    return { written, name: normalizeEndpoint(source), type };
  }
  const version = exactVersion.exec(wanted)?.[1];
  if (version !== undefined) return { written, name, type: 'version', wanted: version };
  const isTag = /^(?![vx]?(?:\d|\.|$))[a-z]/i.test(wanted);
  return { written, name, type: isTag ? 'tag' : 'range', wanted };
}
