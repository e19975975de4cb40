import { asObject, isObject, McpwardError } from '@mcpward/model';
import type { LaunchSettings } from './launch-settings';
import type { Client } from './clients';
import { refuseLeaks } from './credentials';
import { Fields } from './fields';
import { parseGuardCall } from './guard-call';
import { commandLineOf, localServer } from './local-server';
import { remoteServer, urlKeys } from './remote-server';
import { pluginFolders, translatorOf, type Syntax } from './syntaxes';
import type { Surroundings } from './translator';
import { unwrapped } from './wrap/unwrapping';

export type Entry =
  | { kind: 'server'; server: LaunchSettings; variables: Record<string, string> }
  /** `by` is the setting outside the entry, if it is one, for which its client does not start it. */
  | { kind: 'disabled'; by?: string }
  /** Its URL is empty, as a plugin ships it for the user to fill in. */
  | { kind: 'blank' }
  /** Only `mcpward guard NAME`: our own config says what the server is. */
  | { kind: 'guarded' };

export interface EntryContext extends Surroundings {
  client: Client;
  /** Whether the file is the user's own, and may send any credential anywhere. */
  isUsers: boolean;
  isPlugins: boolean;
}

type Transport = NonNullable<LaunchSettings['transport']>;

/** By `type`, in lower case and without punctuation. */
const transports = new Map<string, Transport>([
  ['stdio', 'stdio'],
  ['local', 'stdio'],
  ['http', 'http'],
  ['streamablehttp', 'http'],
  ['remote', 'http'],
  ['sse', 'sse'],
]);

/**
 * Reads one server. Clients borrow each other's keys, so all spellings are read for all.
 * A fault is a `McpwardError` whose message goes on from "Server x cannot be imported:".
 */
export function readEntry(written: unknown, context: EntryContext): Entry {
  if (!isObject(written)) {
    throw new McpwardError('it is not an object', { remedy: 'Give it a "command" or a "url".' });
  }
  if (written.disabled === true || written.enabled === false) return { kind: 'disabled' };

  const fields = new Fields(flatten(unwrapped(written)));
  if (isBlank(fields)) return { kind: 'blank' };
  const { client, project } = context;
  const transport = transportOf(fields, client);
  if (transport !== 'stdio') return remoteEntry(fields, transport, client.syntaxes, context);

  const words = commandLineOf(fields, project);
  const guard = parseGuardCall(words);
  if (!guard) return localEntry(words, fields, context);
  if (guard.url !== undefined) {
    const remote = new Fields({ url: guard.url, headers: Object.fromEntries(guard.headers) });
    // The guard expands what the client leaves alone.
    return remoteEntry(remote, 'http', [...client.syntaxes, 'braced'], context);
  }
  if (guard.command.length === 0) return { kind: 'guarded' };
  const env = Object.fromEntries([...fields.map('env'), ...guard.env]);
  return localEntry(guard.command, new Fields({ cwd: guard.dir, ...fields.entry, env }), context);
}

function isBlank(fields: Fields): boolean {
  const urls = urlKeys
    .map((key) => fields.entry[key] ?? undefined)
    .filter((url) => url !== undefined);
  const isEmpty = (url: unknown): boolean => typeof url === 'string' && url.trim() === '';
  return !fields.has('command') && urls.length > 0 && urls.every(isEmpty);
}

function localEntry(words: string[], fields: Fields, context: EntryContext): Entry {
  const translator = translatorOf(context.client.syntaxes, context);
  const server = localServer(words, fields, translator);
  if (context.client.exportsFolders) {
    const plugins = context.isPlugins && pluginFolders(context);
    server.clientEnv = { CLAUDE_PROJECT_DIR: context.project, ...plugins };
  }
  return { kind: 'server', server, variables: Object.fromEntries(translator.supplied) };
}

function remoteEntry(
  fields: Fields,
  transport: Transport,
  syntaxes: readonly Syntax[],
  context: EntryContext,
): Entry {
  const translator = translatorOf(syntaxes, context);
  const server = { transport, ...remoteServer(fields, translator) };
  if (!context.isUsers) refuseLeaks(server.url, translator);
  return { kind: 'server', server, variables: Object.fromEntries(translator.supplied) };
}

/** Some entries nest their settings under `transport`, and Zed's older ones under `command`. */
function flatten({
  transport,
  command,
  ...entry
}: Record<string, unknown>): Record<string, unknown> {
  const { path, ...nested } = asObject(command);
  return {
    type: isObject(transport) ? undefined : transport,
    command: isObject(command) ? path : command,
    ...entry,
    ...nested,
    ...asObject(transport),
  };
}

function transportOf(fields: Fields, { triesHttpFirst }: Client): Transport {
  const type = fields.text('type');
  const [hasCommand, hasUrl] = [fields.has('command'), urlKeys.some((key) => fields.has(key))];
  if (type === undefined) {
    if (hasCommand && hasUrl) {
      throw new McpwardError('it has both a "command" and a "url"', {
        remedy: 'Remove one, or set "type".',
      });
    }
    if (hasCommand) return 'stdio';
    if (hasUrl) return 'http';
    throw new McpwardError('it has neither a "command" nor a "url"', {
      remedy: 'Add one. A server that an extension provides must be written out to be checked.',
    });
  }

  const transport = transports.get(type.toLowerCase().replace(/[^a-z]/g, ''));
  if (transport === undefined) {
    throw new McpwardError(`its type "${type}" is not supported`, {
      remedy: 'The transports are stdio, http and sse.',
    });
  }
  const needed = transport === 'stdio' ? 'command' : 'url';
  if (transport === 'stdio' ? hasCommand : hasUrl) {
    return transport === 'sse' && triesHttpFirst ? 'http' : transport;
  }
  throw new McpwardError(`it is of type "${type}" and has no "${needed}"`, {
    remedy: `Add a "${needed}", or correct the type.`,
  });
}
