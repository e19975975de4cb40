import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { median, type Figure } from '../eval/figure';
import { Workbench } from './processes';

type Usage = NodeJS.MemoryUsage & { peak: number };

const mebibyte = 1024 * 1024;
const warmUpCalls = 5000;
const timedCalls = 5000;
const longRunCalls = 100_000;

/** Prose, since the scanner has more to do in words than in data. */
const prose = readFileSync(new URL('../../docs/architecture.md', import.meta.url), 'utf8').replace(
  / +/g,
  ' ',
);

/** Loaded into the guard's process, which then tells its memory use after a full collection. */
const memoryProbe = `data:text/javascript,process.on('message', () => { gc(); process.send({ ...process.memoryUsage(), peak: process.resourceUsage().maxRSS * 1024 }); })`;

/** What the guard adds to a call over stdio, in time and memory, and whether a large result survives it. */
export async function benchGuard(binary: string): Promise<Figure[]> {
  const bench = new Workbench();
  const tools = [{ name: 'echo', description: 'Repeats a text.', inputSchema: { type: 'object' } }];
  const { command, args } = bench.serve(tools);
  bench.time([binary, 'baseline', '--', command, ...args]);

  bench.write('block.yaml', { server: { command, args, results: 'block' } });

  const guard = (...flags: string[]): Client =>
    new Client(['--expose-gc', '--import', memoryProbe, binary, 'guard', ...flags], bench.folder);
  const direct = new Client(args, bench.folder);
  const [guarded, blocking] = [
    guard('--', command, ...args),
    guard('-c', 'block.yaml', '--log', 'block.jsonl'),
  ];
  try {
    await Promise.all([direct.open(), guarded.open(), blocking.open()]);
    return [
      await memoryGrowth(guarded),
      await addedTime(direct, guarded, { what: 'a call', text: 'hello', limitMs: 1 }),
      await addedTime(direct, guarded, {
        what: 'a call with a 2 kB result',
        text: prose.slice(0, 2048),
        limitMs: 0.5,
      }),
      await largeResult(guarded, 'log'),
      await largeResult(blocking, 'block'),
    ];
  } finally {
    await Promise.all([direct.close(), guarded.close(), blocking.close()]);
  }
}

/** The two take turns, so that a busy machine slows both alike. */
async function addedTime(
  direct: Client,
  guarded: Client,
  { what, text, limitMs }: { what: string; text: string; limitMs: number },
): Promise<Figure> {
  const directMs: number[] = [];
  const guardedMs: number[] = [];
  for (let call = 0; call < warmUpCalls + timedCalls; call++) {
    directMs.push(await direct.echo(`${call} ${text}`));
    guardedMs.push(await guarded.echo(`${call} ${text}`));
  }
  const [without, through] = [
    median(directMs.slice(warmUpCalls)),
    median(guardedMs.slice(warmUpCalls)),
  ];
  return {
    name: `Guard: time added to ${what} at p50`,
    measured: `${(through - without).toFixed(2)} ms (${through.toFixed(2)} against ${without.toFixed(2)} ms direct)`,
    target: `under ${limitMs} ms`,
    ok: through - without < limitMs,
  };
}

async function memoryGrowth(guarded: Client): Promise<Figure> {
  for (let call = 0; call < warmUpCalls; call++) await guarded.echo(`call ${call}`);
  const usages = [await guarded.memoryUsage()];
  for (let call = 1; call <= longRunCalls; call++) {
    await guarded.echo(`call ${call}`);
    if (call % (longRunCalls / 4) === 0) usages.push(await guarded.memoryUsage());
  }
  const heap = usages.map(({ heapUsed }) => heapUsed / mebibyte);
  const resident = usages.map(({ rss }) => Math.round(rss / mebibyte));
  return {
    name: `Guard: memory over ${longRunCalls.toLocaleString('en')} calls, at each quarter`,
    measured: `live heap ${heap.map((size) => size.toFixed(1)).join(', ')} MiB; resident ${resident.join(', ')} MiB`,
    target: 'live heap within 1 MiB',
    ok: Math.max(...heap) - Math.min(...heap) < 1,
  };
}

async function largeResult(guarded: Client, results: 'log' | 'block'): Promise<Figure> {
  const text = prose.repeat(Math.ceil((32 * mebibyte) / prose.length));
  const started = performance.now();
  const outcome = await guarded.echo(text).then(
    () => 'passed whole',
    (error: unknown) => (String(error).includes('2 MiB') ? 'withheld as too long' : 'lost'),
  );
  const seconds = (performance.now() - started) / 1000;
  const peak = Math.round((await guarded.memoryUsage()).peak / mebibyte);
  const expected = results === 'log' ? 'passed whole' : 'withheld as too long';
  return {
    name: `Guard: a 32 MiB argument and its 32 MiB result, under results: ${results}`,
    measured: `${outcome}, in ${seconds.toFixed(1)} s and ${peak} MiB`,
    target: `${expected}, within 10 s and 1,024 MiB`,
    ok: outcome === expected && seconds < 10 && peak < 1024,
  };
}

/** Starts a Node program, and asks it one thing at a time. It is no SDK client, whose own work would blur the times. */
class Client {
  private readonly child: ChildProcess;
  private readonly closed: Promise<unknown>;
  private readonly lines: AsyncIterator<string, undefined>;
  private lastId = 0;

  constructor(args: readonly string[], cwd: string) {
    this.child = spawn(process.execPath, args, { cwd, stdio: ['pipe', 'pipe', 'inherit', 'ipc'] });
    this.closed = once(this.child, 'exit');
    if (!this.child.stdout) throw new Error('The program has no stdout.');
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  async open(): Promise<void> {
    const clientInfo = { name: 'bench', version: '1' };
    await this.ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
    this.send({ method: 'notifications/initialized' });
  }

  /** Gives the time of one call, and rejects unless the text comes back whole. */
  async echo(text: string): Promise<number> {
    const started = performance.now();
    const reply = await this.ask('tools/call', { name: 'echo', arguments: { text } });
    const ms = performance.now() - started;
    const { result } = JSON.parse(reply) as { result?: { content?: { text?: string }[] } };
    if (result?.content?.[0]?.text === JSON.stringify({ text })) return ms;
    throw new Error(`The call was not echoed: ${reply.slice(0, 400)}`);
  }

  async memoryUsage(): Promise<Usage> {
    this.child.send('measure');
    const [usage] = (await once(this.child, 'message')) as [Usage];
    return usage;
  }

  close(): Promise<unknown> {
    this.child.kill();
    return this.closed;
  }

  private async ask(method: string, params: object): Promise<string> {
    this.send({ id: ++this.lastId, method, params });
    const { value } = await this.lines.next();
    if (value === undefined) throw new Error(`The program ended before it answered ${method}.`);
    return value;
  }

  private send(message: object): void {
    this.child.stdin?.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}
