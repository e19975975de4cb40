import { Refusal, SignInError } from '@mcpward/client-probe/internal';

/** A sentence to add for the client if a failure or an HTTP status calls for a sign-in, or else nothing. */
export function signInAdvice(cause: unknown): string {
  const status = cause instanceof Refusal ? cause.reply.http?.status : cause;
  return status === 401 || cause instanceof SignInError
    ? ' The user has to sign in with `mcpward login`, or renew the credentials.'
    : '';
}
