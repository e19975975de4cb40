import { asObject, idOf, isObject, stringifyJson, type JsonObject } from '@mcpward/model';

/** The messages in a JSON value, which may be a batch. */
export function messagesIn(value: unknown): JsonObject[] {
  return (Array.isArray(value) ? value : [value]).filter(isObject);
}

export function methodOf(message: unknown): string | undefined {
  const { method } = asObject(message);
  return typeof method === 'string' ? method : undefined;
}

/** The response to a request, if the value holds one. */
export function answerIn(value: unknown, request: unknown): JsonObject | undefined {
  const id = idOf(request);
  if (id === undefined) return undefined;
  return messagesIn(value).find((one) => methodOf(one) === undefined && idOf(one) === id);
}

export function isRequest(message: unknown): boolean {
  return methodOf(message) !== undefined && idOf(message) !== undefined;
}

export function messageFrom(value: unknown): { text: string; value: unknown } {
  return { text: stringifyJson(value), value };
}
