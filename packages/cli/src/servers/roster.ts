import { resolve } from 'node:path';
import { inputRule, serverOfPin } from '@mcpward/gate/internal';
import { choices, McpwardError, suggest, type Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { Secrets } from '@mcpward/secrets';
import type { ExtensionEntry } from '../extensions/entry';
import type { Project } from '../project';
import { commandLineSettings } from './command-line';
import { entryOnTheLine, mergeEntries, withClientKinds, writtenEntries } from './entries';
import type { Imports } from './imports';
import { secretsOf } from './launch';
import { emptyShard, nothingSelected } from './selection';
import { createServer, type Server } from './server';

/** The servers that one command was asked to work on. */
export interface Roster {
  /** In the config's order. */
  servers: Server[];
  /** The selected entries of client configs that will not be checked, and why. */
  problems: Finding[];
  /** Whether a locked server is known to have left the config, and is this command's concern. */
  isGone: (name: string) => boolean;
  /** The selected ones. */
  extensions: ExtensionEntry[];
  isExtensionGone: (name: string) => boolean;
}

/** The server on the line, or the selected ones of the config and of the client configs that it imports. */
export async function loadRoster(project: Project): Promise<Roster> {
  const { config, options, isSelected } = project;
  const onTheLine = commandLineSettings(options);
  if (onTheLine) {
    const entry = entryOnTheLine(options.server?.[0] ?? 'default', onTheLine, project);
    return {
      servers: [createServer(entry, project)],
      problems: [],
      isGone: () => false,
      extensions: [],
      isExtensionGone: () => false,
    };
  }

  const { entries: imported, problems } = withSkips(await readImports(project), project);
  const unusable = new Set(problems.map(({ server }) => server));
  // While a whole client config is unreadable, any server may be in it.
  const isComplete = !unusable.has('');
  const entries = mergeEntries(imported, writtenEntries(config))
    .filter(
      ({ name, settings: { skip, command, url } }) =>
        skip === undefined && (!unusable.has(name) || (command ?? url) !== undefined),
    )
    .flatMap(withClientKinds);
  const extensions = config.extensions
    ? (await import('../extensions/capture')).configuredExtensions(project, (name) =>
        [...entries.map((entry) => entry.name), ...unusable].includes(name),
      )
    : [];
  const isExtension = (name: string): boolean => extensions.some((entry) => entry.name === name);
  if (entries.length + extensions.length === 0 && problems.every(({ kind }) => kind !== 'error')) {
    throw noServers(project);
  }
  const names = new Set([...entries, ...extensions].map(({ name }) => name).concat([...unusable]));
  const unknown = options.server?.find((name) => !names.has(name));
  if (unknown !== undefined && isComplete) {
    throw new McpwardError(`The config has no server "${unknown}".`, {
      remedy: suggest(unknown, [...names]),
    });
  }
  const selected = entries.filter(({ name }) => isSelected(name));
  const theirs = problems.filter(({ server }) => server === '' || isSelected(server));
  const chosen = extensions.filter(({ name }) => isSelected(name));
  const isEmpty =
    selected.length + chosen.length === 0 && theirs.every(({ kind }) => kind !== 'error');
  if (isEmpty && options.server) throw nothingSelected(theirs[0]?.message);
  return {
    servers: selected.map((entry) => createServer(entry, project)),
    problems: isEmpty ? [...theirs, emptyShard(options)] : theirs,
    extensions: chosen,
    isExtensionGone: (name) => !isExtension(name) && isSelected(name),
    isGone: (name) =>
      isComplete && !names.has(name) && !unusable.has(serverOfPin(name)) && isSelected(name),
  };
}

/** Adds the secrets of every server, written or imported, to the project's. */
export async function learnAllSecrets(project: Project): Promise<void> {
  // An unset variable in `import` stops only a command that starts the servers.
  const imports = await readImports(project).catch((error: unknown) => {
    if (!(error instanceof McpwardError)) throw error;
  });
  for (const entry of mergeEntries(imports?.entries ?? [], writtenEntries(project.config)))
    secretsOf(createServer(entry, project), project.secrets);
}

async function readImports(project: Project): Promise<Imports> {
  if (!project.config.import) return { entries: [], problems: [] };
  const { importServers } = await import('./imports');
  return importServers(importedFiles(project), project);
}

export function importedFiles(project: Project): string[] {
  const { expand } = createServer({ name: '', settings: {} }, project);
  const files = expand(project.config.import ?? [], new Secrets());
  return files.map((file) => resolve(project.root, file));
}

/** What is wrong with the entry of a skipped server no longer matters. */
function withSkips({ entries, problems }: Imports, { config, source }: Project): Imports {
  const skips = writtenEntries(config).flatMap(({ name, settings: { skip }, path = [] }) =>
    skip === undefined
      ? []
      : createFinding('skip', inputRule, name, {
          message: `Left out by \`skip\`: ${skip}`,
          location: source?.locate([...path, 'skip']),
        }),
  );
  const others = problems.filter(({ server }) => !skips.some((skip) => skip.server === server));
  return { entries, problems: [...others, ...skips] };
}

function noServers({ source }: Project): McpwardError {
  if (source) {
    return new McpwardError('The config has no servers to check.', {
      location: { file: source.file },
      remedy:
        'Add one under `servers:`, `import:` a client config that has an enabled server, or name `extensions:`.',
    });
  }
  return new McpwardError('There is no mcpward.yaml here, and no server is named on the line.', {
    remedy: 'Run `mcpward init`, or add `-- COMMAND` or `--url URL` to this command.',
  });
}

/** The one server that a command such as `call` works on. */
export function onlyServer({ servers, problems: [problem] }: Roster): Server {
  const [server, ...others] = servers;
  if (server && others.every(({ name }) => serverOfPin(name) === server.name)) return server;
  if (!server && problem) throw new McpwardError(problem.message, problem);
  if (!server)
    throw new McpwardError('This command works on a server, and there are only extensions.');
  throw new McpwardError('This command works on one server.', {
    remedy: `Choose it with --server. ${choices(servers.map(({ name }) => name))}`,
  });
}
