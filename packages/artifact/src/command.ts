import { statSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import which from 'which';
import { variableOf, type Environment } from './environment';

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
  /** The whole command line, wrappers and all, with this command's words from `start` up to `end` replaced. The program is word 0. */
  splice: (start: number, end: number, words: readonly string[]) => CommandLine;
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
  return quotedWords(line).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** The words of a line, with their quotes. */
export function quotedWords(line: string): string[] {
  return line.match(/(?:"[^"]*"|'[^']*'|\$\{[^}]*\}|\S)+/g) ?? [];
}

export interface ParsedArguments {
  /** A switch has no value. */
  options: [name: string, value?: string][];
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
  const options: ParsedArguments['options'] = [];
  const rest = [...args];
  while (rest[0]?.startsWith('-')) {
    const [name = '', ...attached] = (rest.shift() ?? '').split('=');
    if (name === '--') break;
    // Short options run together, and the last may take a value, as in `-qp 3.12`.
    const letters = /^-[a-z]{2,}$/i.test(name) ? Array.from(name.slice(1), (one) => `-${one}`) : [];
    const isCluster = letters.length > 0 && letters.findIndex(takesValue) === letters.length - 1;
    if (attached.length > 0) options.push([name, attached.join('=')]);
    else if (isCluster && !takesValue(name)) rest.unshift(...letters);
    else options.push(takesValue(name) ? [name, rest.shift() ?? ''] : [name]);
  }
  return {
    options,
    values: (...names) =>
      options.flatMap(([name, value]) => (names.includes(name) ? (value ?? []) : [])),
    rest,
  };
}

/** A test for being one of a list of words. */
export function oneOf(words: string): (word: string) => boolean {
  const all = new Set(words.trim().split(/\s+/));
  return (word) => all.has(word);
}

/** The file that a shell would run for a program. */
export function findProgram(program: string, { cwd, env }: Command): string | undefined {
  // The library would start relative paths from our own folder, not the server's.
  const folders = (variableOf(env, 'PATH') ?? '').split(delimiter);
  const path = folders.map((folder) => resolve(cwd, folder)).join(delimiter);
  const wanted = /[\\/]/.test(program) ? resolve(cwd, program) : program;
  return which.sync(wanted, { path, nothrow: true }) ?? undefined;
}

/** A program that is installed beside the one that a command names, as `npm` is beside `npx`. */
export function findSibling(name: string, command: Command): string | undefined {
  const program = findProgram(command.program, command);
  return program && findProgram(join(dirname(program), name), command);
}

/** The variable that puts a folder first on the path. */
export function firstOnPath(folder: string, env: Environment): Record<string, string> {
  const key = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  return { [key]: [folder, env[key] ?? []].flat().join(delimiter) };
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
