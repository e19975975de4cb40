import {
  asArray,
  asObject,
  isObject,
  stringifyJson,
  type Connection,
  type FollowOptions,
  type JsonObject,
} from '@mcpward/model';

/** What a server said to one request, sorted by the layer that said it. */
export type Answer = { durationMs: number } & (
  | { layer: 'result' | 'tool-error'; result: JsonObject }
  | { layer: 'input-required'; result: JsonObject; reason: string }
  /** With a `demand`, the error is about what the client lacks, and says nothing of the request. */
  | { layer: 'protocol-error'; error: JsonObject; demand?: string }
  | { layer: 'malformed' | 'lost-task'; reason: string; text: string }
);

/** Follows a call to its end. Rejects only if that does not come in time. */
export function callTool(
  connection: Connection,
  tool: string,
  args: unknown,
  options?: FollowOptions,
): Promise<Answer> {
  return ask(connection, 'tools/call', { name: tool, arguments: args }, options);
}

export async function ask(
  connection: Connection,
  method: string,
  params: JsonObject,
  options?: FollowOptions,
): Promise<Answer> {
  const reply = await connection.follow(method, params, options);
  const { result, error, text, durationMs, unfinished } = reply;
  const malformed = (reason: string): Answer => ({ layer: 'malformed', reason, text, durationMs });

  const { cause, reason = '' } = unfinished ?? {};
  if (cause === 'task') return { layer: 'lost-task', reason, text, durationMs };
  if (cause === 'input')
    return { layer: 'input-required', result: asObject(result), reason, durationMs };
  if (isObject(error)) {
    return { layer: 'protocol-error', error, ...(cause && { demand: reason }), durationMs };
  }
  if (!isObject(result)) {
    const status = reply.http ? ` (HTTP ${reply.http.status})` : '';
    return malformed(`neither a result nor an error${status}`);
  }
  const { resultType = 'complete' } = result;
  if (resultType !== 'complete') return malformed(`a result of type ${preview(resultType)}`);
  const failed = method === 'tools/call' && result.isError === true;
  return { layer: failed ? 'tool-error' : 'result', result, durationMs };
}

/** A noun phrase, such as `a tool error ("No such file")`. */
export function describeAnswer(answer: Answer): string {
  switch (answer.layer) {
    case 'result':
      return 'a successful result';
    case 'tool-error':
      return `a tool error (${preview(textBlocksOf(answer.result)[0]?.text ?? '')})`;
    case 'protocol-error':
      return `protocol error ${preview(answer.error.code)} (${answer.demand ?? preview(answer.error.message)})`;
    case 'input-required':
    case 'lost-task':
    case 'malformed':
      return answer.reason;
  }
}

/** A value as JSON, short enough for a sentence. It is cut between words, so never inside a secret. */
function preview(value: unknown): string {
  const text = stringifyJson(value ?? null);
  return text.length > 200 ? `${text.slice(0, Math.max(0, text.lastIndexOf(' ', 200)))}…` : text;
}

export interface TextBlock {
  text: string;
}

/** The blocks of text in the result of a tool, a resource or a prompt. */
export function textBlocksOf(result: JsonObject): TextBlock[] {
  return [
    ...asArray(result.content),
    ...asArray(result.contents),
    ...asArray(result.messages).map((message) => asObject(message).content),
  ].filter((block): block is TextBlock => typeof asObject(block).text === 'string');
}
