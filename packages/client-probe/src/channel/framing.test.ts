import { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { eventsOf } from '../http/event-stream';
import { LineSplitter } from '../stdio/lines';
import { decodeBytes, excerpt, weigh } from './decode';

const seeded = { seed: 20, numRuns: 200 };
const cuts = fc.array(fc.nat());
const messages = fc.array(
  fc.record({ result: fc.jsonValue({ stringUnit: 'binary' }) }).map((one) => JSON.stringify(one)),
);

function split(bytes: Buffer, places: number[]) {
  const ends = [
    ...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b),
    bytes.length,
  ];
  return ends.map((end, at) => bytes.subarray(ends[at - 1] ?? 0, end));
}

function readLines(chunks: Buffer[]) {
  const splitter = new LineSplitter();
  const lines = [...chunks.flatMap((chunk) => [...splitter.push(chunk)]), ...splitter.flush()];
  return lines.flatMap((line) => decodeBytes(line, {})?.text ?? []);
}

async function readEvents(chunks: Buffer[]) {
  const response = new IncomingMessage(new Socket());
  // Objects keep the chunks apart, where bytes would be joined.
  response[Symbol.asyncIterator] = () => Readable.from(chunks)[Symbol.asyncIterator]();
  const events = await Readable.from(eventsOf(response, { onEvent: () => undefined })).toArray();
  return events.map(({ data }) => data);
}

it('reads the same lines however they are cut, ended and marked', () => {
  const dressing = fc.tuple(
    fc.constantFrom('', '\uFEFF', 'A banner {\n'),
    fc.constantFrom('\n', '\r\n', '\n\n'),
  );
  fc.assert(
    fc.property(messages, dressing, cuts, (texts, [prefix, end], places) => {
      const bytes = Buffer.from(texts.map((text) => prefix + text).join(end));
      expect(readLines(split(bytes, places))).toEqual(texts);
    }),
    seeded,
  );
});

it('reads the same events however they are cut', async () => {
  await fc.assert(
    fc.asyncProperty(messages, fc.constantFrom('\n', '\r\n'), cuts, async (texts, end, places) => {
      const events = texts.map((text) =>
        `: comment\nid: 1\ndata:\n\ndata: ${text}\n\n`.replaceAll('\n', end),
      );
      expect(await readEvents(split(Buffer.from(events.join('')), places))).toEqual(texts);
    }),
    seeded,
  );
});

it('recovers after any bytes', async () => {
  const noise = fc.oneof(fc.uint8Array(), fc.stringMatching(/^[[\]{}",:\\\n\r a]*$/));
  await fc.assert(
    fc.asyncProperty(noise, cuts, async (junk, places) => {
      const after = (text: string) =>
        split(Buffer.concat([Buffer.from(junk), Buffer.from(text)]), places);
      expect(readLines(after('\n{"id":1}\n')).at(-1)).toBe('{"id":1}');
      expect((await readEvents(after('\n\n\ndata: {"id":1}\n\n'))).at(-1)).toBe('{"id":1}');
    }),
    seeded,
  );
});

it('weighs values, not punctuation inside strings', () => {
  const text = JSON.stringify(['\\', '",{['.repeat(100)]);
  expect(weigh(text)).toBe(text.length);
  expect(weigh('[{},{}]')).toBeGreaterThan(50);
});

it('never cuts an excerpt inside a word, which may be a secret', () => {
  expect(excerpt(`${'a '.repeat(995)}secret-token-value and more`)).toMatch(/ a…$/);
});
