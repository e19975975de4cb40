import { McpwardError } from '@mcpward/model';
import { limits } from '@mcpward/model/internal';

/** The server's process or stream ended, or nothing listens on its port. */
export class ServerGoneError extends McpwardError {}

/** A request ran out of time, or its HTTP exchange was cut short. The server may still be there. */
export class NoAnswerError extends McpwardError {}

/** The other end closed an HTTP exchange before the answer. */
export class HangUpError extends NoAnswerError {}

/** An answer began, and did not come whole. */
export class BrokenBodyError extends McpwardError {}

/** A redirect leads to another origin, or nowhere. */
export class RedirectError extends McpwardError {}

/** No token can be had until the user signs in, or mends the credentials. */
export class SignInError extends McpwardError {}

export const byteLimit = `${limits.bytes / 1024 / 1024} MiB`;

/** The server passed one of the limits on untrusted input. */
export class LimitError extends McpwardError {
  /** `what` completes "The server …". */
  constructor(what: string, limit: string) {
    super(`The server ${what}, past the limit of ${limit}.`, {
      remedy: 'The limit is fixed, so the server has to send less.',
    });
  }
}

export function noAnswerError(what: string, ms: number, evidence?: string): NoAnswerError {
  const setting = what === 'initialize' || what === 'server/discover' ? 'connect_ms' : 'call_ms';
  return new NoAnswerError(`The server did not answer ${what} within ${Math.round(ms)} ms.`, {
    remedy: `If it is only slow, raise timeouts.${setting}.`,
    evidence,
  });
}

/** The reason that a connection ended, as the failure of one request. */
export function unansweredError(reason: McpwardError, what: string): McpwardError {
  const { message, remedy, evidence } = reason;
  return new McpwardError(`${message} No answer came to ${what}.`, {
    remedy,
    evidence,
    cause: reason,
  });
}
