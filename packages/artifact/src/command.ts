import { statSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import which from 'which';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface CommandLine {
  command: string;
  args?: readonly string[];
  cwd?: string;
}

/** A command line with all that decides which code it runs. */
export interface Command {
  program: string;
  args: readonly string[];
  cwd: string;
  env: Environment;
  /** The folder of the config. A package that holds it is the project itself. */
  root: string;
}

/** `npx` for `C:\nodejs\NPX.cmd`. */
export function programName(program: string): string {
  return program
    .replace(/^.*[\\/]/s, '')
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat|ps1)$/, '');
}

/**
 * Splits at spaces outside quotes, and changes nothing else. `shell-quote` would drop the backslashes
 * of a Windows path, expand a client's placeholders, and take the `#` in `repo#commit` for a comment.
 */
export function splitWords(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\$\{[^}]*\}|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

export interface ParsedArguments {
  /** The values of the options with any of these names, in the order given. */
  values: (...names: string[]) => string[];
  /** From the first argument that is no option. */
  rest: string[];
}

/** Reads the options at the start of an argument list. */
export function parseOptions(
  args: readonly string[],
  takesValue: (option: string) => boolean,
): ParsedArguments {
  const options: [name: string, value: string][] = [];
  const rest = [...args];
  while (rest[0]?.startsWith('-')) {
    const [name = '', ...attached] = (rest.shift() ?? '').split('=');
    if (name === '--') break;
    if (attached.length > 0) options.push([name, attached.join('=')]);
    else if (takesValue(name)) options.push([name, rest.shift() ?? '']);
  }
  return {
    values: (...names) =>
      options.filter(([name]) => names.includes(name)).map(([, value]) => value),
    rest,
  };
}

/** A test for being one of a list of words. */
export function oneOf(words: string): (word: string) => boolean {
  return (word) => words.trim().split(/\s+/).includes(word);
}

/** Blind to case, as Windows and npm are. */
export function variableOf(env: Environment, name: string): string | undefined {
  const key = Object.keys(env).findLast((each) => each.toLowerCase() === name.toLowerCase());
  return env[name] ?? (key === undefined ? undefined : env[key]);
}

/** The file that a shell would run for a program. */
export function findProgram(program: string, { cwd, env }: Command): string | undefined {
  // The library would start relative paths from our own folder, not the server's.
  const folders = (variableOf(env, 'PATH') ?? '').split(delimiter);
  const path = folders.map((folder) => resolve(cwd, folder)).join(delimiter);
  const wanted = /[\\/]/.test(program) ? resolve(cwd, program) : program;
  return which.sync(wanted, { path, nothrow: true }) ?? undefined;
}

export function kindOf(path: string): 'file' | 'folder' | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  } catch {
    return undefined;
  }
}

/** A folder and each one above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}
