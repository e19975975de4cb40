import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { McpwardError } from '@mcpward/model';
import type { ProcessExit } from '@mcpward/model/internal';
import type { Channel, ChannelListener, Delivery, Message } from '../channel/channel';
import { decodeBytes } from '../channel/decode';
import { ServerGoneError } from '../errors';
import type { StdioTarget } from '../target';
import { ignore, within } from '../wait';
import { LineSplitter } from './lines';
import { OutputTail } from './output-tail';
import { ProcessTree } from './process-tree';
import { startError, startProcess } from './start';

const defaultGraceMs = 200;
/** From SIGTERM to SIGKILL, and for the last output of a process that has ended. */
const patienceMs = 1000;
const lineEnd = Buffer.from('\n');

export async function openStdioChannel(
  target: StdioTarget,
  listener: ChannelListener,
): Promise<Channel> {
  const { child, pid } = await startProcess(target);
  child.on('error', (error) => listener.onFailure(startError(target, error)));
  return new StdioChannel(child, new ProcessTree(pid), listener);
}

class StdioChannel implements Channel {
  readonly transport = 'stdio';
  private readonly stderr = new OutputTail();
  private readonly strayStdout = new OutputTail();
  private readonly exited: Promise<true>;
  private asked: ProcessExit['after'] = 'nothing';
  private closing: Promise<void> | undefined;

  constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    private readonly tree: ProcessTree,
    private readonly listener: ChannelListener,
  ) {
    // A write fails when the process is gone, and its exit says more.
    child.stdin.on('error', ignore);
    child.stderr.on('data', (chunk: Buffer) => {
      this.stderr.add(chunk);
      listener.onStderr?.(chunk);
    });
    this.exited = new Promise((resolve) => {
      child.once('exit', (code) => {
        listener.onEvent?.({ type: 'exit', code, after: this.asked });
        resolve(true);
      });
    });
    void this.watch();
  }

  send({ text }: Message): Promise<Delivery> {
    return new Promise((resolve) => this.child.stdin.write(`${text}\n`, () => resolve({})));
  }

  lastOutput(): string | undefined {
    return this.stderr.text() ?? this.strayStdout.text();
  }

  close(graceMs = defaultGraceMs): Promise<void> {
    return (this.closing ??= this.shutDown(graceMs));
  }

  /** Reads until the server is gone or breaks a limit, then says which. */
  private async watch(): Promise<void> {
    const stderrEnded = new Promise((resolve) => this.child.stderr.once('close', resolve));
    const reading = this.read();
    try {
      await Promise.race([reading, this.exited]);
      if ((await within(patienceMs, this.exited)) && !this.closing) {
        // Its children may hold the pipes open.
        await this.endTree();
        await within(patienceMs, Promise.all([reading, stderrEnded]));
      }
    } catch (error) {
      if (error instanceof McpwardError) return this.listener.onFailure(error);
    }
    if (!this.closing) this.listener.onFailure(this.goneError());
  }

  private async read(): Promise<void> {
    const splitter = new LineSplitter((count) => this.listener.onBlankLines?.(count));
    for await (const chunk of this.child.stdout as AsyncIterable<Buffer>) {
      await this.deliver(splitter.push(chunk));
    }
    await this.deliver(splitter.flush());
  }

  private async deliver(lines: Iterable<Buffer>): Promise<void> {
    const stray: Buffer[] = [];
    for (const line of lines) {
      const message = decodeBytes(line, this.listener);
      if (!message) stray.push(line, lineEnd);
      const busy = message && this.listener.onMessage(message);
      if (busy) await busy;
    }
    if (stray.length > 0) this.strayStdout.add(Buffer.concat(stray));
  }

  private goneError(): McpwardError {
    const { exitCode, signalCode } = this.child;
    let what = 'closed its stdout';
    if (exitCode !== null) what = `exited with code ${exitCode}`;
    if (signalCode !== null) what = `was killed by ${signalCode}`;
    return new ServerGoneError(`The server ${what}.`, {
      evidence: this.lastOutput(),
      remedy:
        'Run its command by hand to see why. If it needs a variable, pass that with `env` or `inherit_env`.',
    });
  }

  private async shutDown(graceMs: number): Promise<void> {
    this.tree.survey();
    this.asked = 'end-of-input';
    this.child.stdin.end();
    await within(graceMs, this.exited);
    this.asked = 'signal';
    await this.endTree();
    await within(patienceMs, this.exited);
    for (const stream of this.child.stdio) stream?.destroy();
  }

  private async endTree(): Promise<void> {
    this.tree.survey();
    if (this.tree.signal('SIGTERM')) {
      await within(patienceMs, this.exited);
      // Only the root's exit is an event, and the others may linger as zombies, so this is brief.
      for (let tries = 0; tries < 10 && this.tree.signal(0); tries++) await sleep(10);
    }
    this.tree.kill();
  }
}
