import type { IncomingMessage } from 'node:http';
import { limits } from '@mcpward/model/internal';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { ChannelListener } from '../channel/channel';
import { irregularity } from '../channel/decode';
import { byteLimit, LimitError } from '../errors';
import { bodyOf, EncodingError } from './body';

/** Where to take up a stream that broke, and when. */
export interface StreamPosition {
  lastEventId?: string;
  retryMs?: number;
}

/** Each line of an unfinished event takes memory, however short it is. */
const bytesPerLine = 32;
/** Its type, its id, its data and its end. */
const linesPerEvent = 4;

/** The events that carry data. A stream that breaks just ends; only a broken limit or encoding throws. */
export async function* eventsOf(
  stream: IncomingMessage,
  observer: Pick<ChannelListener, 'onEvent' | 'onBlankLines'>,
  position: StreamPosition = {},
): AsyncGenerator<EventSourceMessage> {
  const ready: EventSourceMessage[] = [];
  const parser = createParser({
    onEvent: (event) => ready.push(event),
    onRetry: (ms) => (position.retryMs = ms),
  });
  let sinceData = 0;

  for await (const { text, bytes } of textOf(stream, observer)) {
    const lines = text.split(/\r\n?|\n/);
    const dataLines = lines.filter((line) => /^data:\s*\S/.test(line)).length;
    const blankLines = lines.length - 1 - dataLines * linesPerEvent;
    if (blankLines > 0) observer.onBlankLines?.(blankLines);
    sinceData += Math.max(bytes, lines.length * bytesPerLine);
    if (sinceData > limits.bytes) throw new LimitError('sent an event too long to read', byteLimit);
    parser.feed(text);
    for (const event of ready.splice(0)) {
      position.lastEventId = event.id ?? position.lastEventId;
      if (event.data === '') continue;
      sinceData = 0;
      yield event;
    }
  }
}

async function* textOf(
  stream: IncomingMessage,
  observer: Pick<ChannelListener, 'onEvent'>,
): AsyncGenerator<{ text: string; bytes: number }> {
  const lenient = new TextDecoder();
  const strict = observer.onEvent && new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of bodyOf(stream)) {
      const text = lenient.decode(chunk, { stream: true });
      try {
        strict?.decode(chunk, { stream: true });
      } catch {
        observer.onEvent?.(irregularity('invalid-utf8', text));
      }
      yield { text, bytes: chunk.length };
    }
  } catch (error) {
    // Of a mere break, the caller knows whether it was still waiting for something.
    if (error instanceof EncodingError) throw error;
  }
}

export function isMessageEvent({ event = 'message' }: EventSourceMessage): boolean {
  return event === 'message';
}
