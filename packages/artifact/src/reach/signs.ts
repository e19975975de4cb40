import { createHash } from 'node:crypto';
import { distinctMarkLength, nameOfSign, type Sign, type SignKind } from '@mcpward/model/internal';
import { gap } from './value';

const longestDetail = 100;
const longestText = 160;
const textBefore = 40;

/** Code that has one of these must not get a second unseen. */
const counted: readonly SignKind[] = ['process', 'eval', 'load', 'native', 'unread'];

export function markOf(content: string | Buffer, length = 3): string {
  return createHash('sha256').update(content).digest('hex').slice(0, length);
}

/** Collects the signs of one file. */
export class Signs {
  readonly found: Sign[] = [];
  private readonly seen = new Set<string>();
  private lineStarts?: number[];

  constructor(
    readonly file: string,
    private readonly source: string,
  ) {}

  add(kind: SignKind, written: string, { start, end }: { start: number; end: number }): void {
    const detail = detailOf(written);
    const isCounted = counted.includes(kind);
    if (!isCounted) {
      const name = nameOfSign({ kind, detail });
      if (this.seen.has(name)) return;
      this.seen.add(name);
    }
    // In a string of many lines, the sign is where its words are.
    const within = isCounted ? -1 : this.source.slice(start, end).indexOf(written);
    this.found.push({
      kind,
      detail,
      file: this.file,
      ...this.place(start + Math.max(within, 0)),
      ...(isCounted && {
        mark: markOfUse(kind, this.source.slice(start, Math.min(end, start + 400))),
      }),
    });
  }

  place(offset: number): Pick<Sign, 'line' | 'text'> {
    const starts = (this.lineStarts ??= lineStartsOf(this.source));
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    const [start = 0, end = this.source.length] = starts.slice(low, low + 2);
    const from = end - start > longestText ? Math.max(start, offset - textBefore) : start;
    const to = Math.min(end, from + longestText);
    const text = `${from > start ? '…' : ''}${this.source.slice(from, to).trim()}${to < end ? '…' : ''}`;
    // A copy, since a slice would keep the whole file in memory.
    return { line: low + 1, text: Buffer.from(text).toString() };
  }
}

/** One bounded line that cannot be taken for marks. What is cut off still counts, by its digest. */
export function detailOf(written: string): string {
  const line = written
    .replaceAll(gap, '*')
    .replace(/ #/g, ' \\#')
    .replace(/[\r\n]/g, '\\n');
  const isLong = line.length > longestDetail;
  return Buffer.from(
    isLong ? `${line.slice(0, longestDetail)}… ${markOf(written, 16)}` : line,
  ).toString();
}

function lineStartsOf(source: string): number[] {
  const starts = [0];
  for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1))
    starts.push(at + 1);
  return starts;
}

/** An evaluation that is long enough to be told from any other is also known in another package. */
function markOfUse(kind: SignKind, code: string): string {
  const shape = shapeOf(code);
  return markOf(shape, kind === 'eval' && shape.length >= 60 ? distinctMarkLength : undefined);
}

/** Code without what a formatter or a minifier changes from one build to the next. */
function shapeOf(code: string): string {
  return code.replace(/(?<![\w$])[\w$]{1,3}(?![\w$])|(?<=[a-z])\$?\d+|[\s'"`;,]/gi, '');
}
