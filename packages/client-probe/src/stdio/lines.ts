import { limits } from '@mcpward/model/internal';
import { byteLimit, LimitError } from '../errors';

const lineFeed = 0x0a;
const carriageReturn = 0x0d;

/** Splits bytes into lines, however they were cut into chunks. Empty lines are dropped. */
export class LineSplitter {
  private parts: Buffer[] = [];
  private length = 0;

  /** `onEmptyLines` is told how many each chunk held. */
  constructor(private readonly onEmptyLines?: (count: number) => void) {}

  /** The lines that this chunk completes. Throws as soon as one passes the size limit. */
  *push(chunk: Buffer): Generator<Buffer> {
    let start = 0;
    let emptyLines = 0;
    for (let end = chunk.indexOf(lineFeed); end !== -1; end = chunk.indexOf(lineFeed, start)) {
      const textLength = end - start - (chunk[end - 1] === carriageReturn ? 1 : 0);
      if (this.length + textLength === 0) {
        emptyLines++;
      } else {
        this.hold(chunk.subarray(start, end));
        yield* this.flush();
      }
      start = end + 1;
    }
    if (emptyLines > 0) this.onEmptyLines?.(emptyLines);
    if (start < chunk.length) this.hold(chunk.subarray(start));
  }

  /** The line so far, for when the stream ends without a line feed. */
  *flush(): Generator<Buffer> {
    const whole = Buffer.concat(this.parts, this.length);
    this.parts = [];
    this.length = 0;
    const line = whole.at(-1) === carriageReturn ? whole.subarray(0, -1) : whole;
    if (line.length > 0) yield line;
  }

  private hold(part: Buffer): void {
    this.length += part.length;
    if (this.length > limits.bytes) throw new LimitError('sent a line too long to read', byteLimit);
    this.parts.push(part);
  }
}
