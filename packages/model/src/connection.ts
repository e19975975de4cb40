import type { Contract } from './contract';
import type { McpwardError } from './error';
import type { JsonObject } from './json';

/** A live, recorded conversation with one server. */
export interface Connection {
  /** `sse` is the deprecated HTTP+SSE transport. */
  readonly transport: 'stdio' | 'http' | 'sse' | 'in-process';
  /** Over HTTP, the origin of the server's URL. */
  readonly endpointOrigin?: string;
  /** Over HTTP, the path of the server's URL. It may hold a secret, so never report it. */
  readonly endpointPath?: string;
  /** The revision in use, as the server answered it. */
  readonly protocolVersion: string;
  /** The result of `initialize` or `server/discover`, as sent. */
  readonly handshake: JsonObject;
  /** What crossed the wire, oldest first. Bounded: a flood is not kept whole. */
  readonly wire: readonly WireEvent[];
  /** Set once the server is gone or the connection is closed. It has a process's code and stderr. */
  readonly endReason: McpwardError | undefined;

  /**
   * Sends a request with whatever `_meta` and headers the revision needs. A JSON-RPC error or an HTTP
   * error status is a reply like any other; it rejects only if nothing comes back, or HTTP 429 persists.
   */
  request(method: string, params?: JsonObject, options?: RequestOptions): Promise<Reply>;
  /**
   * Like `request`, but goes on to the request's end: through requests for input, and through a task.
   * The time-out is for all of that.
   */
  follow(method: string, params?: JsonObject, options?: FollowOptions): Promise<Ending>;
  notify(method: string, params?: JsonObject): Promise<HttpResponse | undefined>;
  /** Sends text as it is, such as broken JSON or a batch. What comes back appears in `wire`. */
  sendRaw(text: string, options?: RawOptions): Promise<HttpResponse | undefined>;
  /** Lists everything afresh, every page. */
  capture(): Promise<Contract>;
  /** Opens a second connection to the same server, for a probe that could upset this one. */
  openAnother(options?: OpenOptions): Promise<Connection>;
  /** Also closes those opened from it. A process has `graceMs`, 200 by default, to exit by itself. */
  close(options?: { graceMs?: number }): Promise<void>;
}

export interface RequestOptions {
  id?: string | number;
  timeoutMs?: number;
  /** HTTP headers to replace. `null` leaves one out. */
  headers?: Readonly<Record<string, string | null>>;
  /** Keys of `params._meta` to replace. `null` leaves one out. */
  meta?: JsonObject;
}

export interface FollowOptions extends Pick<RequestOptions, 'timeoutMs'> {
  answers?: Answers;
}

/** What to say if the server asks, by the client capability that it takes. */
export interface Answers {
  /** A value for each field, of whichever form has it. */
  elicitation?: Readonly<JsonObject> | 'decline' | 'cancel';
  /** The text of the model's reply. */
  sampling?: string;
  /** Their URIs. */
  roots?: readonly string[];
}

export interface RawOptions extends Pick<RequestOptions, 'headers' | 'timeoutMs'> {
  /** `POST` by default. For the others the text is not sent, and an event stream is not waited for. */
  httpMethod?: 'POST' | 'GET' | 'DELETE';
  /** With `GET`: a path or URL of the server's own origin to fetch instead, with no credentials. */
  publicDocument?: string;
}

export interface OpenOptions {
  clientName?: string;
  /** Declared in place of those of this connection. */
  capabilities?: JsonObject;
  /** The revision to ask for, which may be an invented one, or `auto`. */
  protocol?: string;
  /** `false` sends nothing, so that the caller writes the first message. */
  handshake?: boolean;
}

export interface Reply {
  /** Absent if the server sent an error, or an HTTP status with no JSON-RPC body. */
  result?: unknown;
  error?: unknown;
  /** The reply as it was on the wire. */
  text: string;
  /** The whole JSON-RPC message, if the reply is one. */
  message?: JsonObject;
  http?: HttpResponse;
  /** From sending to the reply, on a monotonic clock. */
  durationMs: number;
}

/** The last reply to a request that was followed, with the result or error of a task as its own. */
export interface Ending extends Reply {
  /** Whether the server was given answers that the first request did not have. */
  gaveInput: boolean;
  /** Set if this reply is neither success nor failure. */
  unfinished?: {
    /** The server still wants `input`, the client lacks a `capability`, or a `task` was lost. */
    cause: 'input' | 'capability' | 'task';
    /** What the server answered with, as a noun phrase. */
    reason: string;
  };
}

export interface HttpResponse {
  status: number;
  /** Names are in lower case. */
  headers: Readonly<Record<string, string>>;
  /** The start of the body, unless it is an event stream. */
  body: string;
  /** If a redirect led to this response, its status. */
  redirectedBy?: number;
}

export type WireEvent = Frame | HttpExchange | Irregularity | ProcessExit;

/** One JSON value, well-formed as a message or not. */
export interface Frame {
  type: 'sent' | 'received';
  message: unknown;
}

export interface HttpExchange {
  type: 'http';
  httpMethod: string;
  /** The message that was posted. */
  request?: unknown;
  response: HttpResponse;
}

/** A fault that the probe coped with, and that frames alone do not show. */
export interface Irregularity {
  type: 'irregularity';
  kind:
    | 'not-json'
    | 'byte-order-mark'
    | 'invalid-utf8'
    | 'repeated-cursor'
    | 'stream-left-open'
    | 'endpoint-not-first';
  /** The offending line, cursor or method. */
  text: string;
}

export interface ProcessExit {
  type: 'exit';
  code: number | null;
  /** Whether the process ended unasked, once its stdin closed, or only by a signal. */
  after: 'nothing' | 'end-of-input' | 'signal';
}
