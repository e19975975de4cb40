import type { Message } from '@mcpward/client-probe/internal';
import {
  asArray,
  asObject,
  isNumber,
  isObject,
  metaKeys,
  stringifyJson,
  type JsonNumber,
  type JsonObject,
} from '@mcpward/model';
import { childrenOf, membersOf, objectOf } from './raw-json';

export type Id = string | JsonNumber;

/** One JSON-RPC message. Any parser reads from `text` the envelope that the other members describe. */
export interface Frame extends Message {
  value: JsonObject;
  id?: Id;
  /** Absent in a response. */
  method?: string;
  params: JsonObject;
}

export type Request = Frame & { id: Id; method: string };

export type Response =
  { result: unknown } | { error: { code: number; message: string; data?: unknown } };

export function isRequest(frame: Frame): frame is Request {
  return frame.id !== undefined && frame.method !== undefined;
}

export function isStatelessRequest({ params }: Pick<Frame, 'params'>): boolean {
  return metaKeys.protocolVersion in asObject(params._meta);
}

/** The messages in one line or body, which may be a batch. */
export function framesIn({ text, value }: Message): Frame[] {
  const values = Array.isArray(value) ? asArray(value) : [value];
  const texts = Array.isArray(value) ? childrenOf(text) : [text];
  return values.flatMap((item, index) =>
    isObject(item) ? [toFrame(texts[index] ?? '', item)] : [],
  );
}

/**
 * The envelope is written anew around the untouched payload. Otherwise a second `id`, an `ID`, or a
 * `result` beside a `method` could make a client take a message for the answer to its `tools/list`.
 */
function toFrame(text: string, value: JsonObject): Frame {
  const id = isId(value.id) ? value.id : undefined;
  const method = typeof value.method === 'string' ? value.method : undefined;
  const outcome = isObject(value.error) ? 'error' : 'result';
  const keys = [
    ...(id === undefined ? [] : ['id']),
    ...(method === undefined ? [outcome] : ['method', 'params']),
  ];

  const members = membersOf(withoutLineBreaks(text));
  const params = members.get('params');
  // The guard decides by a parameter, so the other side must not see a second one of that name.
  if (params?.startsWith('{')) members.set('params', objectOf(membersOf(params)));
  const envelope = keys.flatMap((key) => {
    const member = members.get(key);
    return member === undefined ? [] : [[key, member] as const];
  });
  return {
    text: objectOf([['jsonrpc', '"2.0"'], ...envelope]),
    value,
    id,
    method,
    params: asObject(value.params),
  };
}

export function isId(value: unknown): value is Id {
  return typeof value === 'string' || isNumber(value);
}

/** An id as the key of a map, which would tell two equal exact numbers apart. */
export function keyOf(id: Id): string {
  return stringifyJson(id);
}

/** Some clients end a line at a lone CR, which JSON allows between tokens, or at a Unicode separator. */
function withoutLineBreaks(json: string): string {
  return json.replace(/[\n\r\u0085\u2028\u2029]/g, (character) =>
    character < ' ' ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function responseText(id: Id | null, response: Response): string {
  return stringifyJson({ jsonrpc: '2.0', id, ...response });
}

export function notificationText(method: string, params?: JsonObject): string {
  return stringifyJson({ jsonrpc: '2.0', method, params });
}

export function failure(code: number, message: string): Response {
  return { error: { code, message } };
}
