import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { decodeText, runGit } from '@mcpward/files';
import { asObject, listOf, McpwardError, messageOf } from '@mcpward/model';
import type { Lockfile } from './lockfile';
import { parseLockfile } from './read';

/** What was pinned at a ref: nothing, if the lockfile did not exist yet. Links count as they stood then. */
export async function lockedAt(ref: string, lockPath: string): Promise<Lockfile> {
  const { root, path } = inRepository(lockPath);
  const git = async (args: string[], input = ''): Promise<Buffer> => {
    try {
      return await runGit(root, args, input);
    } catch (error) {
      const { stderr } = asObject(error);
      throw new McpwardError(`The lockfile at "${ref}" cannot be read from git.`, {
        evidence: Buffer.isBuffer(stderr) && stderr.length > 0 ? String(stderr) : messageOf(error),
        remedy: 'Check the ref, and fetch it first: a CI checkout often holds only one commit.',
      });
    }
  };
  const commit = String(
    await git(['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]),
  ).trim();
  const name = `${commit}:${path}`;
  const answer = await git(['cat-file', '--batch=%(objecttype)', '--follow-symlinks'], `${name}\n`);
  const [header = ''] = String(answer).split('\n', 1);
  if (header === 'blob') return lockIn(answer.subarray(header.length + 1), `${ref}:${path}`);
  // Git says the same of a file whose content it does not have.
  if (header === `${name} missing` && (await git(['ls-tree', commit, '--', path])).length === 0)
    return beforeItMoved(git, commit, ref);
  const problem = problems.get(header.split(' ')[0] ?? '') ?? 'is not a file that git can read';
  throw new McpwardError(`At "${ref}", ${path} ${problem}.`, {
    remedy: 'Name the file itself with --lockfile, or compare two files: `mcpward diff OLD NEW`.',
  });
}

async function lockIn(blob: Buffer, name: string): Promise<Lockfile> {
  return parseLockfile(decodeText(blob, name), name);
}

/** A lockfile that the commit has and the working tree lacks. Else a move would make every change look new. */
async function beforeItMoved(
  git: (args: string[]) => Promise<Buffer>,
  commit: string,
  ref: string,
): Promise<Lockfile> {
  const gone = await git([
    ...['diff', '--name-only', '-z', '--no-renames', '--text', '--no-textconv'],
    ...['--diff-filter=DT', '-G"(lockfileVersion|descriptionHash)"', commit, '--'],
  ]);
  const found = new Map<string, Lockfile>();
  for (const path of String(gone).split('\0').filter(Boolean)) {
    const blob = await git(['cat-file', 'blob', `${commit}:${path}`]);
    // Other files hold these words too, such as npm's lockfile.
    const pinned = await lockIn(blob, path).catch(() => undefined);
    if (pinned) found.set(path, pinned);
  }
  const [lock = { servers: new Map() }, another] = found.values();
  if (!another) return lock;
  throw new McpwardError(
    `The lockfile is not at "${ref}", and may have moved from any of ${listOf([...found.keys()])}.`,
    { remedy: 'Save the old one with `git show`, and compare the two: `mcpward diff OLD NEW`.' },
  );
}

const problems = new Map([
  ['symlink', 'is behind a link that leaves the repository, so git does not have its past'],
  ['dangling', 'is behind a link that leads to no committed file'],
  ['loop', 'is behind links that go round in a circle'],
]);

/** The repository that a path is written in, which is not always where its links lead today. */
function inRepository(file: string): { root: string; path: string } {
  for (const route of [file, realpathSync(file)]) {
    for (let root = dirname(route); root !== dirname(root); root = dirname(root)) {
      if (existsSync(join(root, '.git')))
        return { root, path: relative(root, route).replaceAll(sep, '/') };
    }
  }
  return { root: dirname(file), path: `./${relative(dirname(file), file)}` };
}
