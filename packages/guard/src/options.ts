import type { Readable, Writable } from 'node:stream';
import type { ConnectOptions, Target } from '@mcpward/client-probe';
import type { Contract, Subject } from '@mcpward/model';

export interface GuardOptions {
  /** The server to stand in front of. */
  target: Target;
  /** The reviewed contract. Every definition that the client gets comes from it. */
  pinned: Contract;
  /** Called with the first live contract, and with each that differs from the last. If it throws, nothing is served. */
  judge: (live: Contract, client: GuardClient) => GuardVerdict | Promise<GuardVerdict>;
  /** Anything that differs once `judge` has another pin to go by. It is asked often, so it must be quick. */
  pinStamp?: () => unknown;
  /** What to do about the text that the server sends towards the model. */
  results?: ResultOptions;
  /** `strict` ends the guard if the first check fails. `observe` checks, but withholds and replaces nothing. */
  mode?: 'enforce' | 'strict' | 'observe';
  /** The longest time between two checks. 60 s by default. */
  intervalMs?: number;
  /** For the guard's own requests. The client times its own. */
  timeouts?: ConnectOptions['timeouts'];
  /** From the client. `process.stdin` by default. */
  input?: Readable;
  /** To the client. `process.stdout` by default. */
  output?: Writable;
  /** For the operator. An event can hold unreviewed text, so never show one to a model. */
  onEvent?: (event: GuardEvent) => void;
}

export interface ResultOptions {
  /** What becomes of a result that holds an order. `log` by default. With `off`, no result is looked at. */
  orders?: 'block' | 'log' | 'off';
  /** Finds the orders in a text. */
  scan?: (text: string) => readonly Order[];
  /** Takes known secrets out of a text. */
  mask?: (text: string) => string;
}

/** Words that try to steer the model. Only `id` is ever shown to it. */
export interface Order {
  id: string;
  /** Only an `error` is withheld. */
  severity: 'error' | 'warning';
  message: string;
  evidence?: string;
}

/** The client as it introduced itself. What a server lists can depend on this. */
export interface GuardClient {
  name?: string;
  protocol: string;
  capabilities: Record<string, unknown>;
}

export interface GuardVerdict {
  /** Whether any change fails, which is what `strict` goes by. */
  fails: boolean;
  /** Pinned definitions that must not be used. A `server` subject stands for all. New ones need not be named. */
  withhold?: readonly Subject[];
  /** Those of them that are kept back by choice, and for no change. The model is told so. */
  denied?: readonly Subject[];
  /** Served in place of `pinned`, for a caller that can complete it, such as with text that matches a pinned hash. */
  pinned?: Contract;
  /** Ends the error for a withheld call. The model reads it, so it must not quote the server. */
  remedy?: string;
}

export type GuardEvent =
  /** A live contract was judged. `withheld` is what the server lists and the verdict does not let through. */
  | { type: 'judged'; withheld: Subject[] }
  | { type: 'check-failed'; error: Error }
  /** The client called a tool, whether or not the call is let through. */
  | { type: 'call'; tool: string; arguments: unknown }
  | { type: 'refused'; subject: Subject }
  /** These three are about a result, or about a request or notification of the server. */
  | { type: 'hidden-text'; method: string; subject?: Subject; text: string }
  | { type: 'secret'; method: string; subject?: Subject }
  /** `withheld` is the whole message, if the client did not get it. */
  | { type: 'orders'; method: string; subject?: Subject; orders: Order[]; withheld?: string }
  /** The server wrote something that is no message, or answers no open request. */
  | { type: 'dropped'; reason: string }
  | { type: 'stderr'; chunk: Uint8Array };
