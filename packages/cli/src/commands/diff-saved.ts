import { resolve } from 'node:path';
import {
  addedServer,
  removedServer,
  serverDependency,
  type Dependency,
} from '@mcpward/gate/internal';
import { savedExtension } from '@mcpward/gate/extension';
import { readLockfile, type Lockfile } from '@mcpward/lockfile';
import { lockedAt, readSaved, requireLock, type Saved } from '@mcpward/lockfile/internal';
import { choices, McpwardError, suggest, type Report, type Snapshot } from '@mcpward/model';
import { unreadParts } from '@mcpward/model/internal';
import { coverageOf, evidenceOf, verdictOf, withSettings } from '../gate';
import { loadProject, serverNamed, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { loadRules } from '../rules/load-rules';
import { learnAllSecrets } from '../servers/roster';
import { emptyShard, nothingSelected } from '../servers/selection';

/** Compares what is already saved: two files, or the lockfile with its past. Starts no server. */
export function diffSaved(
  files: readonly string[],
  options: ProjectOptions & { base?: string },
): Promise<Report> {
  const [oldFile, newFile] = files;
  const { base, url, command = [] } = options;
  if (url === undefined && command.length === 0) {
    if (base !== undefined && oldFile === undefined) return diffBase(base, options);
    if (base === undefined && oldFile !== undefined && newFile !== undefined)
      return diffFiles(oldFile, newFile, options);
  }
  throw new McpwardError('This takes two files, or --base, or a server to start: one of these.', {
    remedy: 'To compare a server with another lockfile, use --lockfile. A command goes after `--`.',
  });
}

/** Each file is a lockfile or a saved contract. */
async function diffFiles(
  oldFile: string,
  newFile: string,
  options: ProjectOptions,
): Promise<Report> {
  const project = await loadProject(options);
  const file = resolve(project.cwd, newFile);
  const [before, after] = [await readSaved(resolve(project.cwd, oldFile)), await readSaved(file)];
  return diffLocks(project, lockOf(before, after, project), lockOf(after, before, project), file);
}

async function diffBase(ref: string, options: ProjectOptions): Promise<Report> {
  const project = await loadProject(options);
  requireLock(project.lockPath);
  const lock = await readLockfile(project.lockPath);
  return diffLocks(project, await lockedAt(ref, project.lockPath), lock, project.lockPath);
}

async function diffLocks(
  project: Project,
  before: Lockfile,
  after: Lockfile,
  file: string,
): Promise<Report> {
  const checked = selectedIn(project, before, after, file).map((name) => ({
    server: serverNamed(project, name),
    kind: [before, after].some(({ extensions }) => extensions?.has(name))
      ? ('extension' as const)
      : undefined,
    contract: (after.servers.get(name) ?? before.servers.get(name))?.contract,
    saved: { file, entry: name },
  }));
  const dependencies = checked.flatMap(({ server, kind }) => {
    const { name } = server;
    const dependency = savedServer(name, before.servers.get(name), after.servers.get(name));
    return [
      ...(dependency ? [withSettings(project, server, dependency)] : []),
      ...(kind
        ? [savedExtension(name, before.extensions?.get(name), after.extensions?.get(name))]
        : []),
    ];
  });
  const evidence = await evidenceOf(project, dependencies, {
    rules: await loadRules(project, dependencies),
    peers: Object.fromEntries([...after.servers].map(([name, { contract }]) => [name, contract])),
    found: checked.length === 0 ? [emptyShard(project.options)] : [],
  });
  const verdict = verdictOf(project, evidence, { coverage: coverageOf(project, checked) });
  // An old lockfile may hold a secret.
  await learnAllSecrets(project);
  // `baseline` accepts only what a live server shows.
  return buildReport(project, { ...verdict, reviewId: undefined }, { command: 'diff', checked });
}

function savedServer(name: string, pinned?: Snapshot, live?: Snapshot): Dependency | undefined {
  if (!live) return pinned && removedServer(name, pinned);
  return pinned ? serverDependency(name, { pinned, live }) : addedServer(name, live);
}

function selectedIn(project: Project, before: Lockfile, after: Lockfile, file: string): string[] {
  const all = [
    ...new Set(
      [after, before].flatMap(({ servers, extensions }) => [
        ...servers.keys(),
        ...(extensions?.keys() ?? []),
      ]),
    ),
  ];
  const unknown = project.options.server?.find((name) => !all.includes(name));
  if (unknown !== undefined) {
    throw new McpwardError(`Neither side has a server "${unknown}".`, {
      remedy: suggest(unknown, all),
    });
  }
  const names = all.filter(project.isSelected);
  if (all.length === 0) {
    throw new McpwardError('Neither side has a server, so there is nothing to compare.', {
      location: { file },
      remedy: 'Check the path, or pin the servers with `mcpward baseline`.',
    });
  }
  if (names.length === 0 && project.options.server) throw nothingSelected();
  return names;
}

/** A saved contract has no name, so it takes that of the pinned server that it is compared with. */
function lockOf(saved: Saved, other: Saved, { options }: Project): Lockfile {
  if (saved.kind === 'lockfile')
    return other.kind === 'lockfile' ? saved.lockfile : { servers: saved.lockfile.servers };
  const { contract } = saved;
  const unrecorded = unreadParts(contract);
  if (other.kind === 'contract')
    return { servers: new Map([[options.server?.[0] ?? 'default', { contract, unrecorded }]]) };
  const names = options.server ?? [...other.lockfile.servers.keys()];
  const [name, another] = names;
  if (name === undefined || another !== undefined) {
    throw new McpwardError('A saved contract can be compared with only one pinned server.', {
      remedy: `Choose it with --server. ${choices(names)}`,
    });
  }
  return { servers: new Map([[name, { contract, unrecorded: [...unrecorded, 'identity'] }]]) };
}
