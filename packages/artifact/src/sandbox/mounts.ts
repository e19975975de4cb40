import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { CommandLine } from '../command';

/** Of `/etc`, only what programs need to start: the rest holds keys and tokens. */
const systemPaths = [
  ...'usr bin sbin lib lib32 lib64 nix/store'.split(' ').map((name) => `/${name}`),
  ...'alternatives fonts group hosts ld.so.cache localtime nsswitch.conf os-release passwd ssl/certs ssl/openssl.cnf'
    .split(' ')
    .map((name) => `/etc/${name}`),
];

const partsOfPrefix = ['bin', 'include', 'lib', 'lib64', 'libexec', 'pyvenv.cfg'];

export interface View {
  homes: readonly string[];
  /** The programs that are started, as paths. */
  programs: readonly string[];
  read: readonly string[];
  write: readonly string[];
}

/** The arguments of bubblewrap that build a command's file system. */
export function mountsFor(line: CommandLine & { cwd: string }, view: View): string[] {
  const { homes, programs, read, write } = view;
  const { args = [], cwd } = line;
  const script = args.map((arg) => resolve(cwd, arg)).find(isScript);
  const code = [cwd, ...read, ...(script ? [script, packageOf(script)] : [])];
  const readable = [...code, ...code.flatMap(modulesAbove), ...programs.flatMap(installOf)]
    .filter((path) => existsSync(path))
    .flatMap((path) => [path, realpathSync(path)])
    .filter((path) => ![...homes, '/tmp'].includes(realpathSync(path)) && path !== '/');
  const shown = outermost([...systemPaths, ...readable], homes);
  // A server may insist that a folder which it is given exists. It finds an empty one.
  const empty = [cwd, ...args].filter(
    (path) =>
      isAbsolute(path) &&
      statOf(path)?.isDirectory() &&
      !shown.some((folder) => holds(folder, path)),
  );

  const mounts: [path: string, words: string[]][] = [
    ...['/tmp', ...homes].map((path): [string, string[]] => [path, ['--tmpfs', path]]),
    ...empty.map((path): [string, string[]] => [path, ['--dir', path]]),
    ...shown.map((path): [string, string[]] => [path, ['--ro-bind-try', path, path]]),
    ...write.map((path): [string, string[]] => [path, ['--bind', path, path]]),
  ];
  // Outer folders go first, so that a home folder inside the project is covered, and not the reverse.
  return mounts.sort(([a], [b]) => a.length - b.length).flatMap(([, words]) => words);
}

function statOf(path: string): ReturnType<typeof statSync> {
  return existsSync(path) ? statSync(path) : undefined;
}

function isScript(path: string): boolean {
  return /\.([cm]?[jt]s|py)$/.test(path) && statOf(path)?.isFile() === true;
}

function holds(folder: string, path: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

/** Leaves out what another path shows already, with no home folder between the two. */
function outermost(paths: readonly string[], homes: readonly string[]): string[] {
  const all = [...new Set(paths)];
  const shows = (outer: string, path: string): boolean =>
    outer !== path &&
    holds(outer, path) &&
    !homes.some((home) => holds(outer, home) && holds(home, path));
  return all.filter((path) => !all.some((outer) => shows(outer, path)));
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

function packageOf(script: string): string {
  const isPackage = (folder: string): boolean =>
    ['package.json', 'pyproject.toml'].some((name) => existsSync(join(folder, name)));
  return foldersAbove(script).find(isPackage) ?? script;
}

function modulesAbove(path: string): string[] {
  return foldersAbove(path).map((folder) => join(folder, 'node_modules'));
}

/** A runtime may live in the home folder, as nvm's and uv's do. Only its own parts are shown. */
function installOf(program: string): string[] {
  return [program, realpathSync(program)].flatMap((path) => {
    const folder = dirname(path);
    if (basename(folder) !== 'bin') return [path];
    return partsOfPrefix.map((part) => join(dirname(folder), part));
  });
}
