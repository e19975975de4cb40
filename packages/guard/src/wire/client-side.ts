import type { Readable, Writable } from 'node:stream';
import { LineSplitter } from '@mcpward/client-probe/internal';
import { errorCodes } from '@mcpward/model';
import { nestsTooDeep, tryParseJson } from '@mcpward/model/internal';
import { failure, framesIn, isRequest, responseText, type Frame } from './frame';

/** Ends one request of the client: with its response, or with nothing if it was cancelled. */
export type Answer = (text?: string) => void;

/** More than any server sends before a handshake ends, unless it floods. */
const mostHeld = 1000;

const utf8 = new TextDecoder();

/** The client's end of the wire: lines, batches and back-pressure. */
export class ClientSide {
  /** Resolves when a write fails, since the client no longer reads. */
  readonly gone: Promise<unknown>;
  private held: string[] | undefined;
  private unanswered = 0;
  private onAllAnswered: (() => void) | undefined;
  private draining: Promise<void> | undefined;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
  ) {
    this.gone = new Promise((resolve) => output.on('error', resolve));
  }

  /** Resolves when the client has no more to say. */
  async read(onFrame: (frame: Frame, answer: Answer) => void): Promise<void> {
    const splitter = new LineSplitter();
    for await (const chunk of this.input as AsyncIterable<Buffer | string>) {
      for (const line of splitter.push(Buffer.from(chunk))) this.receive(line, onFrame);
    }
    for (const line of splitter.flush()) this.receive(line, onFrame);
  }

  /** Resolves when no request but a subscription is open. */
  async answered(): Promise<void> {
    if (this.unanswered > 0) await new Promise<void>((resolve) => (this.onAllAnswered = resolve));
  }

  /** Sends what the client did not ask for: a notification, or a request of the server. */
  push(text: string): void {
    if (!this.held) this.write(text);
    else if (this.held.length < mostHeld) this.held.push(text);
  }

  /** Keeps back what is pushed, until `release`. */
  hold(): void {
    this.held ??= [];
  }

  release(): void {
    for (const text of this.held ?? []) this.write(text);
    this.held = undefined;
  }

  /** Set while the client reads more slowly than it is written to. */
  get busy(): Promise<void> | undefined {
    if (!this.output.writableNeedDrain) return undefined;
    return (this.draining ??= new Promise((resolve) => {
      this.output.once('drain', () => {
        this.draining = undefined;
        resolve();
      });
    }));
  }

  /** Resolves once all that was written has left this process, or never will. */
  close(): Promise<unknown> {
    this.input.destroy();
    return Promise.race([this.gone, new Promise((resolve) => this.output.end(resolve))]);
  }

  private receive(line: Buffer, onFrame: (frame: Frame, answer: Answer) => void): void {
    const text = utf8.decode(line);
    const value = tryParseJson(text);
    const frames = nestsTooDeep(value) ? [] : framesIn({ text, value });
    if (frames.length === 0 && text.trim() !== '') {
      const code = value === undefined ? errorCodes.parse : errorCodes.invalidRequest;
      this.write(responseText(null, failure(code, 'Not a JSON-RPC message.')));
    }
    const answer = Array.isArray(value)
      ? this.batchAnswer(frames.filter(isRequest).length)
      : this.write;
    for (const frame of frames) {
      const endsSoon = isRequest(frame) && frame.method !== 'subscriptions/listen';
      onFrame(frame, endsSoon ? this.counted(answer) : answer);
    }
  }

  private counted(answer: Answer): Answer {
    this.unanswered++;
    return (text) => {
      answer(text);
      if (--this.unanswered === 0) this.onAllAnswered?.();
    };
  }

  /** Few servers take a batch, so its requests go on one by one, and their responses come back as one. */
  private batchAnswer(requests: number): Answer {
    const responses: (string | undefined)[] = [];
    return (text) => {
      if (responses.push(text) < requests) return;
      const given = responses.filter((response) => response !== undefined);
      if (given.length > 0) this.write(`[${given.join(',')}]`);
    };
  }

  readonly write: Answer = (text) => {
    if (text !== undefined && this.output.writable) this.output.write(`${text}\n`);
  };
}
