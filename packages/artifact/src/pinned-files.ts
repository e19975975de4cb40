import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { compareText, McpwardError, messageOf } from '@mcpward/model';
import type { PinnedFile } from '@mcpward/model/internal';
import { kindOf } from './command';
import { digestFiles, digestText } from './digest';

/** The lockfile cannot hold its own digest, and the others differ between checkouts. */
const neverPinned = new Set(['mcpward.lock.json', '.git', '.DS_Store', '__pycache__']);

/** A digest for each file that the patterns match. A pattern that starts with `!` leaves files out. */
export async function hashPinnedFiles(
  patterns: readonly string[],
  root: string,
): Promise<PinnedFile[]> {
  const { wanted, ignore } = sortOut(patterns);
  const paths = new Map<string, string>();
  for (const pattern of wanted) {
    for (const file of await match(pattern, root, ignore)) {
      paths.set(file, storedPath(file, pattern, root));
    }
  }
  if (paths.size === 0) throw matchesNothing(patterns.join(', '));

  const digests = await digestFiles(paths.keys()).catch((cause: unknown) => {
    throw new McpwardError(`Could not read a file named by \`pin\`: ${messageOf(cause)}.`, {
      remedy: 'Make it readable, or leave it out with a pattern that starts with `!`.',
      cause,
    });
  });
  const byPath = new Map<string, string>();
  for (const [file, path] of paths) {
    // Two files outside the project can share a stored path.
    const [digest = '', other] = [digests.get(file), byPath.get(path)];
    byPath.set(path, other === undefined ? digest : digestText(other + digest));
  }
  return [...byPath]
    .map(([path, digest]) => ({ path, digest }))
    .sort((a, b) => compareText(a.path, b.path));
}

/** The files that the patterns match now. A pattern that matches nothing is passed over. */
export async function filesPinnedBy(patterns: readonly string[], root: string): Promise<string[]> {
  const { wanted, ignore } = sortOut(patterns);
  const matches = wanted.map((pattern) => match(pattern, root, ignore).catch(() => []));
  return (await Promise.all(matches)).flat();
}

function sortOut(patterns: readonly string[]): { wanted: string[]; ignore: string[] } {
  return {
    wanted: patterns.filter((pattern) => !pattern.startsWith('!')),
    ignore: patterns.flatMap((pattern) => (pattern.startsWith('!') ? [pattern.slice(1)] : [])),
  };
}

async function match(pattern: string, root: string, ignore: string[]): Promise<string[]> {
  const literal = resolve(root, pattern);
  if (kindOf(literal) === 'file') return [literal];
  const { convertPathToPattern, glob } = await import('tinyglobby');
  const wanted =
    kindOf(literal) === 'folder'
      ? `${convertPathToPattern(relative(root, literal) || '.')}/**`
      : pattern.replaceAll(sep, '/');
  const matches = await glob(wanted, { cwd: root, ignore, dot: true });
  const files = matches.filter((path) => !path.split('/').some((name) => neverPinned.has(name)));
  if (files.length === 0) throw matchesNothing(pattern);
  return files.map((file) => resolve(root, file)).sort();
}

/** Relative to the config. Of an absolute path elsewhere, only the end is the same on every machine. */
function storedPath(file: string, pattern: string, root: string): string {
  const path = relative(root, file);
  const isInside = !path.startsWith(`..${sep}`) && !isAbsolute(path);
  if (isInside || !isAbsolute(pattern)) return path.replaceAll(sep, '/');
  const wildcard = pattern.search(/[*?{[]/);
  const base = wildcard < 0 ? pattern : dirname(`${pattern.slice(0, wildcard)}_`);
  return `.../${(relative(base, file) || basename(file)).replaceAll(sep, '/')}`;
}

function matchesNothing(pattern: string): McpwardError {
  return new McpwardError(`\`pin: ${pattern}\` matches no file.`, {
    remedy: 'Patterns start from the folder of the config. Correct it, or build the files first.',
  });
}
