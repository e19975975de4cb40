import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readDocument, type Document } from '@mcpward/files';
import { asArray, asObject, McpwardError, type JsonObject, type Location } from '@mcpward/model';
import { readEntry, type Entry, type EntryContext } from './entry';
import type { Machine } from './machine';
import { placeOf } from './places';
import type { Listing, Refusal } from './refusals/refusals';
import { includedFiles, layoutOf, type Layout } from './sections';
import { readServerJson, serverJsonIn } from './server-json/server-json';
import { guardCallIn } from './wrap/unwrapping';

export type ImportedEntry = Place & (Entry | { kind: 'unreadable'; error: McpwardError });

interface Place {
  name: string;
  location: Location;
  /** The keys that lead to it in its file, and what stands there. */
  path: string[];
  written: JsonObject;
  /** Whether the client starts `mcpward guard` for it. */
  isGuarded: boolean;
  /** It is the one server of a `server.json`. */
  isPublished?: true;
}

export interface ReadOptions
  extends Machine, Pick<EntryContext, 'onRead' | 'mayPrompt' | 'plugin'> {
  /** Where a client would be open, for a file that belongs to no one project. */
  projectRoot?: string;
  /** Reads an entry even if its client's settings reject it. */
  ignoresRefusals?: boolean;
}

type FileContext = Omit<EntryContext, 'client'>;

/**
 * The servers in a client's config, with its placeholders rewritten in our syntax and not expanded.
 * A bad entry is one of the results. It rejects only if the file as a whole cannot be read.
 */
export async function readClientConfig(
  file: string,
  options: ReadOptions,
): Promise<ImportedEntry[]> {
  const { client, project: ownProject, isUsers } = placeOf(file, options);
  const folder = ownProject ?? dirname(resolve(file));
  // A plugin's servers start in the project that uses it, as do those in a user's settings.
  const { env, home, platform, onRead, mayPrompt, plugin, ignoresRefusals } = options;
  const isPlugins =
    plugin !== undefined ||
    (ownProject !== undefined && existsSync(join(folder, '.claude-plugin'))) ||
    basename(file) === 'gemini-extension.json';
  const isPortable = isPlugins || (ownProject === undefined && client !== undefined);
  const project = resolve((isPortable ? options.projectRoot : undefined) ?? folder);

  const main = await readDocument(file);
  const includedPaths = includedFiles(main).map((path) => join(folder, path));
  for (const path of includedPaths) onRead?.(path);
  const included = await Promise.all(includedPaths.map((path) => readDocument(path)));
  const context = {
    env,
    home,
    onRead,
    mayPrompt,
    project,
    folder,
    isUsers,
    isPlugins,
    plugin,
    defaultOfInput: inputDefaults(main),
  };
  const described = serverJsonIn(main);
  if (described) {
    const { name, path, fields } = described;
    const location = { file: main.file, line: main.linesOf([...path, 'name']).at(-1) };
    const place: Place = {
      name,
      location,
      path,
      written: fields.entry,
      isGuarded: false,
      isPublished: true,
    };
    return [attempt(place, () => readServerJson(described, context))];
  }
  const listing: Listing = {
    env,
    home,
    platform,
    file: resolve(file),
    project,
    isProjects: ownProject !== undefined && plugin === undefined,
    plugin: plugin === undefined ? undefined : { id: plugin, folder },
  };
  const refusal = ignoresRefusals ? undefined : await client?.refusals?.(listing).catch(unknowable);
  return (included.length > 0 ? included : [main]).flatMap((document) =>
    entriesIn(
      document,
      layoutOf(document, client, project) ?? noServers(document),
      context,
      refusal,
    ),
  );
}

/** Settings that cannot be read may reject any server, so none is started. */
function unknowable(error: unknown): never {
  if (!(error instanceof McpwardError)) throw error;
  const message = `${error.message} Until it can be read, it is not known which servers the client rejects.`;
  throw new McpwardError(message, { location: error.location, remedy: error.remedy, cause: error });
}

function entriesIn(
  document: Document,
  layout: Layout,
  context: FileContext,
  refusal?: Refusal,
): ImportedEntry[] {
  const entries = new Map<string, ImportedEntry>();
  for (const section of layout.sections) {
    const [, again] = document.linesOf(section);
    if (again !== undefined) {
      throw new McpwardError(`${document.file} has "${section.join('.')}" twice.`, {
        location: { file: document.file, line: again },
        remedy: 'Clients read only the last. Put all servers under one.',
      });
    }
    for (const [name, written] of Object.entries(asObject(document.at(section)))) {
      // Plain JSON has no comments, so people write them as keys.
      if (/^(?:\/\/|[#$_])/.test(name) && typeof written === 'string') continue;
      const path = [...section, name];
      const lines = document.linesOf(path);
      const location = { file: document.file, line: lines.at(-1) };
      const isGuarded = guardCallIn(asObject(written)) !== undefined;
      entries.set(
        name,
        attempt({ name, location, path, written: asObject(written), isGuarded }, () => {
          if (lines.length > 1) throw definedTwice(lines);
          const by = refusal?.(name, asObject(written));
          if (by !== undefined) return { kind: 'disabled', by };
          return readEntry(written, { ...context, client: layout.client });
        }),
      );
    }
  }
  return [...entries.values()];
}

function attempt(place: Place, read: () => Entry): ImportedEntry {
  const { name, location } = place;
  try {
    return { ...place, ...read() };
  } catch (cause) {
    if (!(cause instanceof McpwardError)) throw cause;
    const message = `Server "${name}" cannot be imported: ${cause.message.replace(/\.$/, '')}.`;
    const error = new McpwardError(message, { location, remedy: cause.remedy, cause });
    return { ...place, kind: 'unreadable', error };
  }
}

function definedTwice(lines: number[]): McpwardError {
  return new McpwardError(`it is defined more than once, first on line ${lines[0] ?? 1}`, {
    remedy: 'Clients read only the last. Rename or remove the others.',
  });
}

function noServers({ file }: Document): never {
  throw new McpwardError(`${file} lists no MCP servers.`, {
    location: { file },
    remedy:
      'A client config has a map of servers under a key such as "mcpServers" or "mcp_servers".',
  });
}

/** VS Code declares what it prompts for under `inputs`, and a Claude Code plugin under `userConfig`. */
function inputDefaults(document: Document): (id: string) => string | undefined {
  const inputs = asArray(document.at(['inputs']) ?? document.at(['mcp', 'inputs'])).map(asObject);
  return (id) => {
    const value =
      inputs.find((input) => input.id === id)?.default ??
      document.at(['userConfig', id, 'default']);
    return typeof value === 'string' ? value : undefined;
  };
}
