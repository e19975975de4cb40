import {
  asObject,
  metaKeys,
  tasksExtension,
  type Answers,
  type Ending,
  type FollowOptions,
  type JsonObject,
  type Reply,
  type RequestOptions,
} from '@mcpward/model';
import { NoAnswerError, noAnswerError } from '../errors';
import { answerTo } from '../server-requests';
import { ignore } from '../wait';

/** What following a request takes from its connection. */
export interface Line {
  request: (
    method: string,
    params: JsonObject | undefined,
    options: RequestOptions,
  ) => Promise<Reply>;
  pause: (ms: number) => Promise<void>;
  stateless: boolean;
  callMs: number;
  clientCapabilities: JsonObject;
  serverCapabilities: JsonObject;
  /** As the server lists it. */
  toolNamed: (name: string) => Promise<JsonObject | undefined>;
}

/** A reply at which following stops, before it is timed. */
export type Last = Omit<Ending, 'gaveInput'>;

/** A server that is too busy to take a cancellation is not waited for. */
const cancellationMs = 1000;

/** All the requests that one call takes. They share its time-out and its capabilities. */
export class Errand {
  readonly capabilities: JsonObject;
  gaveInput = false;
  private readonly started = performance.now();
  private readonly timeoutMs: number;
  private readonly answers: Answers;

  constructor(
    readonly line: Line,
    private readonly method: string,
    { timeoutMs = line.callMs, answers = {} }: FollowOptions,
  ) {
    this.timeoutMs = timeoutMs;
    this.answers = answers;
    this.capabilities = capabilitiesFor(line, answers);
  }

  get elapsedMs(): number {
    return performance.now() - this.started;
  }

  get remainingMs(): number {
    return this.timeoutMs - this.elapsedMs;
  }

  /** Rejects once the time is up. `state` says how far the server had got by then. */
  async send(method: string, params: JsonObject | undefined, state?: string): Promise<Reply> {
    if (state === undefined) return this.request(method, params, this.timeoutMs);
    const tooLate = noAnswerError(this.method, this.timeoutMs, state);
    if (this.remainingMs <= 0) throw tooLate;
    return this.request(method, params, this.remainingMs).catch((error: unknown) => {
      throw error instanceof NoAnswerError ? tooLate : error;
    });
  }

  async cancel(taskId: string): Promise<void> {
    await this.request('tasks/cancel', { taskId }, cancellationMs).catch(ignore);
  }

  /** A response under each key of `inputRequests`, or nothing if one of them cannot be given. */
  respondTo(requests: JsonObject): JsonObject | undefined {
    const responses = Object.entries(requests).map(
      ([key, request]) =>
        [key, answerTo(asObject(request), this.capabilities, this.answers).result] as const,
    );
    if (responses.some(([, response]) => response === undefined)) return undefined;
    this.gaveInput ||= responses.length > 0;
    return Object.fromEntries(responses);
  }

  private request(
    method: string,
    params: JsonObject | undefined,
    timeoutMs: number,
  ): Promise<Reply> {
    const { line, capabilities } = this;
    const meta = line.stateless ? { [metaKeys.clientCapabilities]: capabilities } : undefined;
    return line.request(method, params, { timeoutMs, meta });
  }
}

/** Only a stateless request can declare more than the handshake did. */
function capabilitiesFor(line: Line, answers: Answers): JsonObject {
  const { stateless, clientCapabilities: own, serverCapabilities } = line;
  if (!stateless) return own;
  const answerable = Object.entries(answers).filter(([, answer]) => answer !== undefined);
  const hasTasks = tasksExtension in asObject(serverCapabilities.extensions);
  return {
    ...Object.fromEntries(answerable.map(([capability]) => [capability, {}])),
    ...own,
    ...(hasTasks && { extensions: { [tasksExtension]: {}, ...asObject(own.extensions) } }),
  };
}

export function stop(
  reply: Reply,
  cause: NonNullable<Ending['unfinished']>['cause'],
  reason: string,
): Last {
  return { ...reply, unfinished: { cause, reason } };
}
