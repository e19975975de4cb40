import { resolve } from 'node:path';
import { readLockfile } from '@mcpward/lockfile';
import { readSaved, type Saved } from '@mcpward/lockfile/internal';
import { choices, McpwardError, suggest, type Report, type Snapshot } from '@mcpward/model';
import { requireLock } from '../drift/against-lock';
import { serverAdded, serverRemoved } from '../drift/changes';
import { compare } from '../drift/compare';
import { lockedAt } from '../drift/locked-at';
import type { Observed } from '../policy/observed';
import { loadSettings, serverNamed, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { checkRuleSettings } from '../rules/rule-settings';
import { emptyShard, nothingSelected } from '../servers/selection';

type Servers = ReadonlyMap<string, Snapshot>;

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
  throw new McpwardError('`diff` takes two files, or --base, or a server to start: one of these.', {
    remedy: 'To compare a server with another lockfile, use --lockfile. A command goes after `--`.',
  });
}

/** Each file is a lockfile or a saved contract. */
async function diffFiles(
  oldFile: string,
  newFile: string,
  options: ProjectOptions,
): Promise<Report> {
  const project = await loadSettings(options);
  const file = resolve(project.cwd, newFile);
  const [before, after] = [await readSaved(resolve(project.cwd, oldFile)), await readSaved(file)];
  return diffServers(
    project,
    serversOf(before, after, project),
    serversOf(after, before, project),
    file,
  );
}

async function diffBase(ref: string, options: ProjectOptions): Promise<Report> {
  const project = await loadSettings(options);
  requireLock(project);
  const { servers } = await readLockfile(project.lockPath);
  return diffServers(project, await lockedAt(ref, project.lockPath), servers, project.lockPath);
}

async function diffServers(
  project: Project,
  before: Servers,
  after: Servers,
  file: string,
): Promise<Report> {
  await checkRuleSettings(project);
  const all = [...new Set([...after.keys(), ...before.keys()])];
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
  const observed: Observed[][] = names.length === 0 ? [[emptyShard(project.options)]] : [];
  for (const name of names) observed.push(await diffServer(project, name, before, after));
  return buildReport(project, {
    command: 'diff',
    observed: observed.flat(),
    servers: names.map((name) => ({
      name,
      contract: (after.get(name) ?? before.get(name))?.contract,
    })),
    files: new Map(names.map((name) => [name, { file, entry: name }])),
  });
}

async function diffServer(
  project: Project,
  name: string,
  old: Servers,
  current: Servers,
): Promise<Observed[]> {
  const [before, after] = [old.get(name), current.get(name)];
  if (!after) return before ? [serverRemoved(name, before)] : [];
  const others = [...current].filter(([other]) => other !== name);
  const peers = Object.fromEntries(others.map(([other, { contract }]) => [other, contract]));
  const server = serverNamed(project, name);
  if (before) return compare(project, server, { before, after, peers });

  // Against an empty server of the same kind, every definition is new, and so is shown and scanned.
  const { protocolVersion, serverInfo, capabilities } = after.contract;
  const empty = {
    contract: { protocolVersion, serverInfo, capabilities },
    identity: after.identity,
  };
  const observed = await compare(project, server, { before: empty, after, peers });
  return [serverAdded(name, after), ...observed.filter(({ kind }) => kind !== 'pass')];
}

/** A saved contract has no name, so it takes that of the pinned server that it is compared with. */
function serversOf(saved: Saved, other: Saved, { options }: Project): Servers {
  if (saved.kind === 'lockfile') return saved.lockfile.servers;
  if (other.kind === 'contract')
    return new Map([[options.server?.[0] ?? 'default', { contract: saved.contract }]]);
  const names = options.server ?? [...other.lockfile.servers.keys()];
  const [name, another] = names;
  if (name === undefined || another !== undefined) {
    throw new McpwardError('A saved contract can be compared with only one pinned server.', {
      remedy: `Choose it with --server. ${choices(names)}`,
    });
  }
  return new Map([[name, { contract: saved.contract, unrecorded: ['identity'] }]]);
}
