import type {
  Connection,
  HttpExchange,
  HttpResponse,
  Irregularity,
  McpwardError,
} from '@mcpward/model';
import type { ProcessExit, RawOptions } from '@mcpward/model/internal';

/** Carries messages to and from a server. It gives them no ids, matches no replies and keeps none. */
export interface Channel {
  readonly transport: Connection['transport'];
  /**
   * Resolves once the message is written. On Streamable HTTP that includes handing the answer, if
   * there is one, to the listener. Rejects with a `McpwardError` if the server cannot be reached.
   */
  send(message: Message, options?: SendOptions): Promise<Delivery>;
  /** What the server last printed outside the protocol, which may explain a hang. */
  lastOutput?(): string | undefined;
  /** Ends the session or the process tree. A process has `graceMs` to exit by itself. Never rejects. */
  close(graceMs?: number): Promise<void>;
}

export interface Message {
  /** What goes over the wire. */
  text: string;
  /** The same, parsed. `undefined` if it is not JSON. */
  value: unknown;
}

export interface Incoming extends Message {
  /** Roughly the bytes that it takes to keep. */
  weight: number;
}

export interface SendOptions extends Pick<RawOptions, 'headers' | 'httpMethod' | 'publicDocument'> {
  /** Abandons an HTTP exchange. */
  signal?: AbortSignal;
}

export interface Delivery {
  http?: HttpResponse;
  /** The message was a request, and its HTTP exchange is over with no answer to come. */
  unanswered?: boolean;
}

export interface ChannelListener {
  /** Nothing more is read from the message's stream until a returned promise resolves. */
  onMessage(message: Incoming): Promise<unknown> | undefined;
  onEvent?(event: HttpExchange | Irregularity | ProcessExit): void;
  /** Lines that carry nothing: empty ones, and in an event stream also comments and empty events. */
  onBlankLines?(count: number): void;
  onStderr?(chunk: Buffer): void;
  /** The server is gone or broke a limit. The channel still has to be closed. */
  onFailure(reason: McpwardError): void;
}
