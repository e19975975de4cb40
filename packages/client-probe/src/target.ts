import type { OAuthSettings, SignInStore } from './oauth/sign-in';

/** A server to start, which speaks on its stdin and stdout. */
export interface StdioTarget {
  command: string;
  args?: readonly string[];
  env?: Readonly<Record<string, string>>;
  /** Variables to pass on besides the built-in allowlist, or `true` for all of them. */
  inheritEnv?: boolean | readonly string[];
  cwd?: string;
}

/** A server to reach over HTTP. */
export interface HttpTarget {
  url: string;
  /** `sse` goes straight to the deprecated HTTP+SSE transport, which is otherwise tried second. */
  transport?: 'http' | 'sse';
  headers?: Readonly<Record<string, string>>;
  oauth?: OAuthSettings;
  /** Where the tokens of a sign-in are kept. With none, no stored sign-in is used. */
  signIns?: SignInStore;
}

/** What the `Transport` types of SDK 1.x and 2.x have in common. */
export interface SdkTransport {
  start(): Promise<void>;
  send(message: unknown): Promise<void>;
  close(): Promise<void>;
  onmessage?(message: unknown): void;
  onclose?(): void;
  setProtocolVersion?(version: string): void;
}

/** A `Server` or `McpServer` of SDK 1.x or 2.x. */
export interface SdkServer {
  connect(transport: SdkTransport): Promise<void>;
}

/** A function that builds the server allows several connections at once, which some rules need. */
export type InProcessTarget = SdkTransport | SdkServer | (() => SdkServer | Promise<SdkServer>);

export type Target = StdioTarget | HttpTarget | InProcessTarget;

export function isInProcess(target: Target): target is InProcessTarget {
  return typeof target === 'function' || 'connect' in target || 'send' in target;
}

export function isHttp(target: Target): target is HttpTarget {
  return !isInProcess(target) && 'url' in target;
}

/** Whether a second connection can be had: a server object or a transport carries only one. */
export function isReusable(target: Target): boolean {
  return typeof target === 'function' || !isInProcess(target);
}
