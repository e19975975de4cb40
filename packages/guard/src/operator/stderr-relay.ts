import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';

const mostWaitingBytes = 1024 * 1024;

/** Passes a server's stderr on line by line, so that no secret is split before it is masked. */
export class StderrRelay {
  private readonly input = new PassThrough();
  private unbrokenBytes = 0;

  constructor(onLine: (line: string) => void) {
    createInterface({ input: this.input }).on('line', onLine);
  }

  write(chunk: Uint8Array): void {
    this.unbrokenBytes = chunk.includes(0x0a) ? 0 : this.unbrokenBytes + chunk.length;
    // A line without end, or output that nobody reads, is given up rather than piled up.
    if (Math.max(this.unbrokenBytes, process.stderr.writableLength) > mostWaitingBytes) return;
    if (this.input.writable) this.input.write(chunk);
  }

  end(): void {
    this.input.end();
  }
}
