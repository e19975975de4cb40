import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { firstOnPath, kindOf, type Command } from '../command';
import { holds } from '../real-path';
import type { Start } from '../reference';
import { binsOf, defaultBin, manifestOf } from './manifest';
import type { Npx } from './npx-call';

/** Puts a package's own command in the place of the call of npx. `bins` is the `.bin` folder beside it. */
export function startBin(
  { words, call, option, isExec }: Npx,
  { args, env, splice }: Command,
  folder: string,
  bins: string,
): Start | undefined {
  const end = args.length + 1;
  const nodeOptions = option('--node-options').at(-1);
  const added = { ...firstOnPath(bins, env), ...(nodeOptions && { NODE_OPTIONS: nodeOptions }) };
  if (call !== undefined) {
    const shell = process.platform === 'win32' ? ['cmd', '/d', '/s', '/c'] : ['sh', '-c'];
    return { line: splice(0, end, [...shell, call]), env: added };
  }

  const manifest = manifestOf(folder);
  const [first = '', second] = words;
  const own = binsOf(manifest);
  const isNamed = option('-p', '--package').length > 0;
  const file = own.get(isNamed || own.has(first) ? first : (defaultBin(manifest) ?? ''));
  // By its file, since a dependency may have taken its name in `.bin`.
  const program = file === undefined ? undefined : programFor(resolve(folder, file), folder);
  const other = isNamed && kindOf(join(bins, first)) ? join(bins, first) : first;
  if (!program && !isNamed) return undefined;
  const kept = words.length - (isExec && second === '--' ? 2 : 1);
  return { line: splice(0, end - kept, program ?? [other]), env: added };
}

function programFor(file: string, folder: string): string[] | undefined {
  if (kindOf(file) !== 'file' || !holds(folder, file)) return undefined;
  const start = readFileSync(file).toString('latin1', 0, 200);
  const isForNode = start.startsWith('#!')
    ? /^#!.*\bnode\s*\n/.test(start)
    : /\.[cm]?js$/.test(file);
  return isForNode ? ['node', file] : [file];
}
