import type { IncomingMessage } from 'node:http';
import { Readable, type Transform } from 'node:stream';
import { McpwardError } from '@mcpward/model';
import { codeOf, limits } from '@mcpward/model/internal';
import { BrokenBodyError, byteLimit, LimitError } from '../errors';

const compressions = /^((x-)?(gzip|compress)|deflate|br|zstd)$/;
/** A gateway may compress again what a server has compressed. More than that is a trap. */
const mostCodings = 2;

/** The body is not what its `Content-Encoding` says, or is in one that cannot be read. */
export class EncodingError extends McpwardError {
  constructor(coding: string) {
    super(`The server sent a response that cannot be decoded as "${coding}".`, {
      remedy:
        'mcpward reads gzip, deflate and br, and zstd from Node 22.15. To ask for none, set Accept-Encoding to identity in `headers`.',
    });
  }
}

/** The bytes that were meant. They are decoded only as fast as they are read, so a limit stops a bomb. */
export async function* bodyOf(response: IncomingMessage): AsyncGenerator<Buffer> {
  const named = response.headers['content-encoding']?.toLowerCase().match(/[^\s,]+/g) ?? [];
  // Other words, such as `identity` or a character set, are passed over, as other clients do.
  const codings = named.filter((word) => compressions.test(word));
  try {
    if (codings.length > mostCodings) throw new EncodingError(codings.join(', '));
    yield* codings.reduceRight<AsyncIterable<Buffer>>(decoded, response);
  } finally {
    response.destroy();
  }
}

export async function readBody(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of bodyOf(response)) {
      length += chunk.length;
      if (length > limits.bytes)
        throw new LimitError('sent a response too large to read', byteLimit);
      chunks.push(chunk);
    }
  } catch (cause) {
    if (cause instanceof McpwardError) throw cause;
    throw new BrokenBodyError('The connection broke in the middle of a response.', { cause });
  }
  return Buffer.concat(chunks, length);
}

async function* decoded(source: AsyncIterable<Buffer>, coding: string): AsyncGenerator<Buffer> {
  const chunks = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  const decoder = await decoderFor(coding, first.value);
  decoder.write(first.value);
  let breakage: Error | undefined;
  // What came before a break is still decoded, since it may hold the answer.
  const onBreak = (error: Error): void => {
    breakage = error;
    decoder.end();
  };
  Readable.from({ [Symbol.asyncIterator]: () => chunks }, { objectMode: false })
    .on('error', onBreak)
    .pipe(decoder);
  try {
    yield* decoder;
  } catch (error) {
    const endsEarly = codeOf(error) === 'Z_BUF_ERROR';
    throw breakage ?? (endsEarly ? error : new EncodingError(coding));
  }
  if (breakage) throw breakage;
}

async function decoderFor(coding: string, [firstByte = 0]: Buffer): Promise<Transform> {
  const zlib = await import('node:zlib');
  if (coding === 'gzip' || coding === 'x-gzip') return zlib.createGunzip();
  if (coding === 'br') return zlib.createBrotliDecompress();
  if (coding === 'zstd' && 'createZstdDecompress' in zlib)
    return (zlib.createZstdDecompress as () => Transform)();
  if (coding !== 'deflate') throw new EncodingError(coding);
  // Servers send this one both with zlib's header and without.
  return firstByte % 16 === 8 ? zlib.createInflate() : zlib.createInflateRaw();
}
