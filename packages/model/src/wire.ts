// How the probe and the rules read what crossed the wire, so that they agree on it.
import type { HttpResponse, Reply } from './connection';
import { isNumber } from './exact-number';
import { asObject, isObject, type JsonObject } from './json';

/** Whether a value was meant as a JSON-RPC message, however badly. A log line may have an `id` too. */
export function isMessage(value: unknown): value is JsonObject {
  if (!isObject(value)) return false;
  return 'jsonrpc' in value || ('id' in value && ('result' in value || 'error' in value));
}

/** An id as text, since a server that answers `"1"` to `1` is still answering. */
export function idOf(message: unknown): string | undefined {
  const { id } = asObject(message);
  return typeof id === 'string' || isNumber(id) ? String(id) : undefined;
}

export function errorCodeOf({ error }: Pick<Reply, 'error'>): unknown {
  return asObject(error).code;
}

export function isSuccessStatus({ status }: HttpResponse): boolean {
  return status >= 200 && status < 300;
}

export function isEventStream({ headers }: { headers: { 'content-type'?: string } }): boolean {
  return /^text\/event-stream\b/i.test(headers['content-type'] ?? '');
}

/** One parameter of a `WWW-Authenticate` header. */
export function challengeParameter(
  challenge: string | undefined,
  name: string,
): string | undefined {
  const match = new RegExp(`(?:^|[\\s,])${name}=(?:"([^"]*)"|([^\\s,]+))`, 'i').exec(
    challenge ?? '',
  );
  return match?.[1] ?? match?.[2];
}

/**
 * Whether the `resource` of OAuth metadata stands for the server at `endpoint`: it is that URL, or a
 * path above it. A final slash makes no difference.
 */
export function isResourceOf(resource: unknown, endpoint: URL): resource is string {
  if (typeof resource !== 'string' || !URL.canParse(resource)) return false;
  const folder = ({ origin, pathname }: URL): string => origin + pathname.replace(/\/?$/, '/');
  return folder(endpoint).startsWith(folder(new URL(resource)));
}
