import { isUtf8 } from 'node:buffer';
import type { Irregularity } from '@mcpward/model';
import { censusOf, endOfString, limits, tryParseJson } from '@mcpward/model/internal';
import { byteLimit, LimitError } from '../errors';
import type { ChannelListener, Incoming } from './channel';

/** A parsed value takes memory however short its text is: 64 MiB of `{},` would need gigabytes. */
const bytesPerValue = 16;
const excerptLength = 2000;

type Observer = Pick<ChannelListener, 'onEvent'>;

/** Reads one line or body. What is not JSON is reported and skipped; a broken limit throws. */
export function decodeBytes(bytes: Buffer, observer: Observer): Incoming | undefined {
  const text = bytes.toString();
  if (!isUtf8(bytes)) observer.onEvent?.(irregularity('invalid-utf8', text));
  return decodeText(text, observer);
}

export function decodeText(raw: string, observer: Observer): Incoming | undefined {
  const marked = raw.startsWith('\uFEFF');
  const text = marked ? raw.slice(1) : raw;
  if (marked) observer.onEvent?.(irregularity('byte-order-mark', text));

  const message = /^\s*[[{]/.test(text) ? parseBounded(text) : undefined;
  if (!message) observer.onEvent?.(irregularity('not-json', text));
  return message;
}

function parseBounded(text: string): Incoming | undefined {
  if (text.length * bytesPerValue > limits.bytes && weigh(text) > limits.bytes)
    throw new LimitError('sent a message too large to read', byteLimit);
  const value = tryParseJson(text);
  const census = censusOf(value, limits.jsonDepth);
  if (!census)
    throw new LimitError('sent JSON that is nested too deep', `${limits.jsonDepth} levels`);
  const weight = Math.max(text.length, census.values * bytesPerValue);
  return value === undefined ? undefined : { text, value, weight };
}

/** The size of JSON text, or of the values in it if that is more. Found without parsing it. */
export function weigh(text: string): number {
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === ',' || character === '{' || character === '[') values++;
  }
  return Math.max(text.length, values * bytesPerValue);
}

export function irregularity(kind: Irregularity['kind'], text: string): Irregularity {
  return { type: 'irregularity', kind, text: excerpt(text) };
}

/** The start of a text, cut between words so that a secret in it is whole, and can be masked. */
export function excerpt(text: string): string {
  if (text.length <= excerptLength) return text;
  const start = text.slice(0, excerptLength);
  const end = Math.max(...[' ', '\n', '"'].map((separator) => start.lastIndexOf(separator)), 0);
  // A slice would keep the whole text alive.
  return Buffer.from(`${start.slice(0, end)}…`).toString();
}
