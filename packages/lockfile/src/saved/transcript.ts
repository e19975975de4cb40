import { parseCleanJson } from '@mcpward/files';
import { createParser } from 'eventsource-parser';

/** The messages in a server's redirected stdout, one a line, or in an event stream saved by curl. */
export function parseTranscript(saved: string): unknown[] | undefined {
  const text = saved
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .join('\n');
  const parts = (dataOfEvents(text) ?? [text]).map(messagesIn);
  const messages = parts.every((part) => part !== undefined) ? parts.flat() : [];
  return messages.length > 0 ? messages : undefined;
}

/** The data of each message event, unless a line is no part of an event stream. */
function dataOfEvents(text: string): string[] | undefined {
  const found: string[] = [];
  const parser = createParser({
    onEvent: ({ event = 'message', data }) => event === 'message' && found.push(data),
    onError: (error) => {
      throw error;
    },
  });
  try {
    // A saved stream often lacks the empty line that ends its last event.
    parser.feed(`${text}\n\n`);
    return found;
  } catch {
    return undefined;
  }
}

/** One message, or one a line. */
function messagesIn(text: string): unknown[] | undefined {
  const whole = parseCleanJson(text);
  if (whole !== undefined) return [whole];
  const messages: unknown[] = [];
  for (const line of text.split('\n').filter(Boolean)) {
    const message = parseCleanJson(line);
    if (message === undefined) return undefined;
    messages.push(message);
  }
  return messages;
}
