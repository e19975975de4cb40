import { delimiter, join, relative, resolve } from 'node:path';
import { unwrapConfig, wrapConfig, type Outcome, type Rewritten } from '@mcpward/clients/wrap';
import { isFile, replaceFile } from '@mcpward/files';
import { readLockfileIfPresent } from '@mcpward/lockfile/internal';
import { listOf, McpwardError } from '@mcpward/model';
import { inert } from '@mcpward/reporters/internal';
import { clientConfigsOf, lockNamesIn, readOptionsOf } from '../guard/client-configs';
import { launcherOf, wrapperFor, type GuardFlags } from '../guard/guard-words';
import { loadProject, serverNamed, type Project, type ProjectOptions } from '../project';
import { tellFailure } from '../report/failure';
import { importedFiles } from '../servers/roster';
import { tell, write } from '../terminal/output';

/** Puts the guard in front of the servers of client configs. Gives the exit code. */
export async function wrap(
  files: readonly string[],
  flags: ProjectOptions & GuardFlags,
): Promise<number> {
  const project = await loadProject(flags);
  const lockNameOf = await lockNamesIn(project);
  const { strict, observe, interval, log, record, absolute, lockfile } = flags;
  const replacesFlags = [strict, observe, interval, log, record, absolute, lockfile].some(Boolean);
  const { outcomes, code } = await rewriteAll(project, files, 'guarded', async (file) => {
    const guardOf = await wrapperFor(file, project, flags);
    return wrapConfig(
      file,
      readOptionsOf(project),
      (entry) =>
        serverNamed(project, lockNameOf(entry)).settings.skip === undefined
          ? guardOf(entry.name)
          : '`skip` leaves it out of the lockfile',
      { replacesFlags },
    );
  });
  const changed = outcomes
    .filter(({ status }) => status === 'changed')
    .map((outcome) => ({ ...outcome, name: lockNameOf(outcome) }));
  if (changed.length > 0) for (const step of await nextSteps(project, changed, flags)) tell(step);
  return code;
}

/** Takes the guard out again. */
export async function unwrap(files: readonly string[], flags: ProjectOptions): Promise<number> {
  const project = await loadProject(flags);
  const rewrite = (file: string): Promise<Rewritten> => unwrapConfig(file, readOptionsOf(project));
  return (await rewriteAll(project, files, 'no longer guarded', rewrite)).code;
}

/** One bad file or entry never holds up the rest. */
async function rewriteAll(
  project: Project,
  named: readonly string[],
  done: string,
  rewrite: (file: string) => Promise<Rewritten>,
): Promise<{ outcomes: Outcome[]; code: number }> {
  const files =
    named.length > 0 ? named.map((file) => resolve(file)) : await clientConfigsOf(project);
  if (files.length === 0) {
    throw new McpwardError(`There is no client config with servers in ${project.root}.`, {
      remedy:
        'Name one. For a server of mcpward.yaml, `mcpward guard NAME --print-config` prints an entry.',
    });
  }
  const all: Outcome[] = [];
  let code = 0;
  for (const file of files) {
    try {
      const { texts, outcomes } = await rewrite(file);
      for (const [path, text] of texts) await replaceFile(path, text);
      await show(relative('.', file), outcomes, done);
      all.push(...outcomes);
      if (outcomes.some(({ status }) => status === 'failed')) code = 2;
    } catch (error) {
      if (!(error instanceof McpwardError)) throw error;
      tellFailure(error);
      code = 2;
    }
  }
  return { outcomes: all, code };
}

async function show(file: string, outcomes: readonly Outcome[], done: string): Promise<void> {
  const lines = outcomes.map((outcome) => {
    const reason = outcome.status === 'stays' ? `, as ${outcome.reason}` : '';
    return `  ${outcome.name}: ${outcome.status === 'changed' ? done : `unchanged${reason}`}`;
  });
  await write(process.stdout, [file, ...lines].map((line) => `${inert(line)}\n`).join(''));
  for (const outcome of outcomes) {
    if (outcome.status !== 'failed') continue;
    const { name, location, error } = outcome;
    const message = `Server "${name}" is left as it is: ${error.message.replace(/\.$/, '')}.`;
    tellFailure(new McpwardError(message, { location, remedy: error.remedy }));
  }
}

async function nextSteps(
  project: Project,
  changed: readonly Outcome[],
  flags: GuardFlags,
): Promise<string[]> {
  const lock = await readLockfileIfPresent(project.lockPath, { mayLeaveOut: () => true }).catch(
    () => undefined,
  );
  const unpinned = changed.filter(({ name }) => !lock?.servers.has(name));
  const names = [...new Set(unpinned.map(({ name }) => name))];
  const unimported = [...new Set(unpinned.map(({ location }) => location.file))]
    .filter((file) => !importedFiles(project).includes(file))
    .map((file) => relative(project.root, file));
  const toImport = project.source
    ? `Add ${listOf(unimported)} to \`import\`, and run`
    : 'Run `mcpward init`, then';
  const [program] = await launcherOf(project, flags);
  return [
    names.length > 0 &&
      `A guard starts only what is pinned, and ${listOf(names)} ${names.length === 1 ? 'is' : 'are'} not. ${unimported.length > 0 ? toImport : 'Run'} \`mcpward baseline\`.`,
    program === 'mcpward' &&
      `Each clone needs \`mcpward\` on its PATH${isOnPath(program) ? '' : ', and this one does not have it'}. With @mcpward/cli in package.json, \`wrap\` uses that copy instead.`,
    `Reload your client, so that it starts the ${changed.length === 1 ? 'guard' : 'guards'}.`,
  ].filter((step) => step !== false);
}

function isOnPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => isFile(join(folder, program)));
}
