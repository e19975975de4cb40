import { asObject, usualExtensions, type JsonObject } from '@mcpward/model';
import { isHttp, type Target } from './target';

export interface ConnectOptions {
  /** How to introduce ourselves. What a server lists can depend on who asks. */
  client?: {
    name?: string;
    version?: string;
    /** A revision such as `2025-06-18`, or `auto` (the default) for the newest that both speak. */
    protocol?: string;
    /** Unless these have `extensions`, the skills and apps extensions are declared too. */
    capabilities?: JsonObject;
  };
  timeouts?: {
    /** For starting the server and the handshake. 60 s by default, since a cold `npx` is slow. */
    connectMs?: number;
    /** For each later request. 30 s by default. */
    callMs?: number;
    /**
     * How long the lists must go without an announced change before they are read. By default there
     * is no wait, but for 3 s if the list of tools is empty and can change.
     */
    settleMs?: number;
  };
  /** Closes the connection, and rejects whatever is waiting on it. */
  signal?: AbortSignal;
  /** Work to do while the server starts. Nothing is sent until it is done, and if it rejects, so does the connection. */
  whileStarting?: () => Promise<unknown>;
}

export interface Settings {
  clientInfo: { name: string; version: string };
  protocol: string;
  capabilities: JsonObject;
  connectMs: number;
  callMs: number;
  settleMs: number | undefined;
  signal: AbortSignal | undefined;
  whileStarting?: () => Promise<unknown>;
  /** As an earlier connection to the same server has found out. */
  ignoresUnknownMethods: boolean;
  /** What another client said of itself, sent in place of ours: the params of `initialize`, or a `_meta`. */
  introduction?: JsonObject;
}

const clientCredentialsExtension = 'io.modelcontextprotocol/oauth-client-credentials';

export function settingsFor(
  target: Target,
  { client = {}, timeouts = {}, signal, whileStarting }: ConnectOptions,
): Settings {
  const capabilities: JsonObject = { extensions: usualExtensions, ...client.capabilities };
  const { clientSecret, refreshToken, redirectUri } = (isHttp(target) && target.oauth) || {};
  if (clientSecret && !refreshToken && !redirectUri) {
    capabilities.extensions = {
      [clientCredentialsExtension]: {},
      ...asObject(capabilities.extensions),
    };
  }
  if (Object.keys(asObject(capabilities.extensions)).length === 0) delete capabilities.extensions;
  return {
    clientInfo: { name: client.name ?? 'mcpward', version: client.version ?? '0.1.0' },
    protocol: client.protocol ?? 'auto',
    capabilities,
    connectMs: timeouts.connectMs ?? 60_000,
    callMs: timeouts.callMs ?? 30_000,
    settleMs: timeouts.settleMs,
    signal,
    whileStarting,
    ignoresUnknownMethods: false,
  };
}
