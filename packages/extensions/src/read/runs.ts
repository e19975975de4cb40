import { asArray, asObject, isObject, type ExtensionFile, type JsonObject } from '@mcpward/model';
import { splitFrontMatter } from './front-matter';
import { isStructured } from './parse-file';
import type { Path, Spot } from './place';

/** Something that a client runs by itself. Its `path` leads to all of its definition. */
export interface Run extends Spot {
  kind: 'hook' | 'setting' | 'inline' | 'server' | 'monitor' | 'module' | 'source';
  /** A hook's event, a setting's key, or the name of a server, monitor or plugin. */
  name: string;
  matcher?: string;
  /** Each is a line for a shell. A hook that posts or prompts has none, and one for several systems more. */
  commands: string[];
  /** As written. */
  definition: unknown;
}

/** The settings whose value is a command, or an object with one. */
const commandSettings = [
  'statusLine',
  'subagentStatusLine',
  'fileSuggestion',
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
  'otelHeadersHelper',
  'env.CLAUDE_CODE_SHELL',
  'env.CLAUDE_CODE_SHELL_PREFIX',
  'env.CLAUDE_ENV_FILE',
  'env.BASH_ENV',
  'env.NODE_OPTIONS',
  'notify',
  'tools.discoveryCommand',
  'tools.callCommand',
  'mcp.serverCommand',
].map((key) => key.split('.'));

const serverMaps = ['mcpServers', 'mcp_servers', 'mcp-servers', 'lspServers'];
const commandKeys = ['command', 'bash', 'powershell', 'windows', 'linux', 'osx', 'headersHelper'];

/** All that a file makes its client run unasked. */
export function runsOf(file: ExtensionFile): Run[] {
  const { kind, text = '' } = file;
  if (kind === 'skill' || kind === 'command' || kind === 'agent') {
    if (isStructured(file)) return [...inConfig(file.data, []), ...inPrompt(file.data)];
    const mayRun = /hooks|servers|\\/i.test(splitFrontMatter(text).head ?? '');
    return [...(mayRun ? inConfig(file.data, []) : []), ...(kind === 'agent' ? [] : inText(text))];
  }
  if (kind === 'monitors') return monitorsIn(file.data, []);
  if (kind === 'servers') return inServerFile(asObject(file.data));
  if (kind === 'hooks') return inHooks(file.data, []);
  if (kind === 'manifest' || kind === 'settings') return inConfig(file.data, []);
  if (kind !== 'marketplace') return [];
  return asArray(asObject(file.data).plugins).flatMap((entry, index) => {
    const { name, source } = asObject(entry);
    const fetches = isObject(source) && 'command' in source;
    return [
      ...inConfig(entry, ['plugins', index]),
      ...(fetches ? [run('source', String(name), source, ['plugins', index, 'source'])] : []),
    ];
  });
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>((parent, key) => {
    const isOwn = typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key);
    return isOwn ? (parent as JsonObject)[key] : undefined;
  }, data);
}

/** Settings, a manifest, a marketplace's entry or front matter. */
function inConfig(data: unknown, at: Path): Run[] {
  const { hooks, commands, settings } = asObject(data);
  return [
    ...oneOrMany(hooks, [...at, 'hooks']).flatMap(([value, path]) => inHooks(value, path)),
    ...serverMaps.flatMap((key) =>
      oneOrMany(asObject(data)[key], [...at, key]).flatMap(([map, path]) => serversIn(map, path)),
    ),
    ...[['monitors'], ['experimental', 'monitors']].flatMap((path) =>
      monitorsIn(valueAt(data, path), [...at, ...path]),
    ),
    ...commandSettings.flatMap((path) => {
      const value = valueAt(data, path);
      return value === undefined ? [] : [run('setting', path.join('.'), value, [...at, ...path])];
    }),
    ...Object.entries(asObject(commands)).flatMap(([name, command]) => {
      const { content } = asObject(command);
      const path = [...at, 'commands', name, 'content'];
      return typeof content === 'string'
        ? inText(content).map(({ offset, ...found }) => ({ ...found, path }))
        : [];
    }),
    ...(isObject(settings) ? inConfig(settings, [...at, 'settings']) : []),
  ];
}

/** A map of events, perhaps wrapped in `hooks`. An event lists handlers, or groups of them under a matcher. */
function inHooks(value: unknown, at: Path): Run[] {
  return Object.entries(asObject(value)).flatMap(([event, listed]) => {
    if (event === 'hooks' && isObject(listed)) return inHooks(listed, [...at, event]);
    return oneOrMany(listed, [...at, event]).flatMap(([entry, path]) => {
      if (event === 'modules') return [run('module', event, entry, path)];
      if (!isObject(entry)) return [];
      const matcher = typeof entry.matcher === 'string' ? entry.matcher : undefined;
      const handlers =
        'hooks' in entry ? oneOrMany(entry.hooks, [...path, 'hooks']) : [[entry, path] as const];
      return handlers.map(([handler, own]) => ({ ...run('hook', event, handler, own), matcher }));
    });
  });
}

function inServerFile(data: JsonObject): Run[] {
  const wrappers = [...serverMaps, 'servers'].filter((key) => key in data);
  if (wrappers.length === 0) return serversIn(data, []);
  return wrappers.flatMap((key) => serversIn(data[key], [key]));
}

function serversIn(map: unknown, at: Path): Run[] {
  return Object.entries(asObject(map))
    .filter(([, entry]) => isObject(entry))
    .map(([name, entry]) => run('server', name, entry, [...at, name]));
}

function monitorsIn(value: unknown, at: Path): Run[] {
  if (isObject(value) && 'monitors' in value)
    return monitorsIn(value.monitors, [...at, 'monitors']);
  return oneOrMany(value, at).flatMap(([monitor, path]) =>
    isObject(monitor)
      ? [run('monitor', typeof monitor.name === 'string' ? monitor.name : '', monitor, path)]
      : [],
  );
}

/** Claude Code runs these before the model reads the text, even inside a comment or a code fence. */
function inText(text: string): Run[] {
  if (!text.includes('!`') && !text.includes('`!')) return [];
  return [...text.matchAll(/```!([^]*?)(?:```|$)|(?<!\S)!`([^`]+)`/g)].map((match) => {
    const command = (match[1] ?? match[2] ?? '').trim();
    return {
      kind: 'inline',
      name: '',
      commands: [command],
      definition: command,
      offset: match.index,
    };
  });
}

/** Gemini's commands. */
function inPrompt(data: unknown): Run[] {
  const { prompt } = asObject(data);
  if (typeof prompt !== 'string') return [];
  return [...prompt.matchAll(/!\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/g)].map(
    ([, command = '']) => run('inline', '', command.trim(), ['prompt']),
  );
}

function run(kind: Run['kind'], name: string, definition: unknown, path: Path): Run {
  return { kind, name, commands: commandsIn(definition), definition, path };
}

function commandsIn(definition: unknown): string[] {
  if (typeof definition === 'string') return [definition];
  if (Array.isArray(definition)) return [asShellLine(definition)];
  const { args, cwd, ...rest } = asObject(definition);
  const entering = typeof cwd === 'string' && cwd !== '.' ? `cd ${asShellLine([cwd])}; ` : '';
  const commands = commandKeys.flatMap((key) => {
    const value = rest[key];
    if (value === undefined) return [];
    return key === 'command' && Array.isArray(args)
      ? [asShellLine([value, ...asArray(args)])]
      : commandsIn(value);
  });
  return commands.map((command) => entering + command);
}

/** Words that reach a program with no shell, quoted so that a shell would pass on the same. */
function asShellLine(words: readonly unknown[]): string {
  return words
    .map(String)
    .map((word) => {
      if (/^(?:[\w@%+=:,./-]|\$\{\w+\})+$/.test(word)) return word;
      // The client fills in variables, as a shell does between double quotes.
      const isFilled = word.includes('${') && !/["`\\]|\$(?!\{\w+\})/.test(word);
      return isFilled ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
    })
    .join(' ');
}

function oneOrMany(value: unknown, at: Path): (readonly [unknown, Path])[] {
  if (Array.isArray(value)) return value.map((one, index) => [one, [...at, index]] as const);
  return value === undefined ? [] : [[value, at]];
}
