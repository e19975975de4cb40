import { asObject, isStateless, type HttpResponse, type JsonObject } from '@mcpward/model';
import type { Message } from '../channel/channel';
import { methodOf } from '../channel/messages';
import { MirroredHeaders, revisionIn } from './mirrored-headers';

/** What Streamable HTTP puts in headers, learnt from the traffic alone. */
export class Session {
  id: string | undefined;
  /** The messages that opened the session, with which it can be opened again. */
  opening: Message[] = [];
  private readonly mirrored = new MirroredHeaders();

  constructor(private revision: string | undefined) {}

  isStateless(message?: unknown): boolean {
    if (methodOf(message) === 'initialize') return false;
    return revisionIn(message) !== undefined || isStateless(this.revision ?? '');
  }

  headersFor(message?: unknown): Record<string, string | undefined> {
    if (methodOf(message) === 'initialize') return {};
    const version = { 'mcp-protocol-version': revisionIn(message) ?? this.revision };
    return this.isStateless(message)
      ? { ...version, ...this.mirrored.for(message) }
      : { ...version, 'mcp-session-id': this.id };
  }

  /** Before the body is read, since the server may ask something in it that needs the session. */
  noteResponse(request: Message, { status, headers }: HttpResponse): void {
    if (status >= 300) return;
    if (methodOf(request.value) === 'initialize') {
      this.id = headers['mcp-session-id'];
      this.opening = [request];
    }
    if (methodOf(request.value) === 'notifications/initialized') this.opening[1] = request;
  }

  noteAnswer({ value: request }: Message, { result }: JsonObject): void {
    if (result === undefined) return;
    const method = methodOf(request);
    const { protocolVersion } = asObject(result);
    if (method === 'initialize') {
      const usable = typeof protocolVersion === 'string' && /^[!-~]+$/.test(protocolVersion);
      this.revision = usable ? protocolVersion : undefined;
    } else if (this.opening.length === 0) {
      this.revision = revisionIn(request) ?? this.revision;
    }
    if (method === 'tools/list' && this.isStateless(request)) this.mirrored.learn(result);
  }
}
