import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, type Figure } from '../eval/figure';
import { Workbench, type Benchmark, type Cost } from './processes';
import { sampleTools } from './sample-tools';

/** How the commands hold up with very many tools, and with many servers. */
export const benchScale: Benchmark = (binary) => [
  everyToolChanged(binary),
  wideSchema(binary),
  manyCalls(binary),
  runOnManyTools(binary),
  scanManyTools(binary),
  manyServers(binary),
];

function everyToolChanged(binary: string): Figure {
  const bench = new Workbench();
  bench.write('mcpward.yaml', { server: bench.serve(sampleTools(10_000)) });
  bench.time([binary, 'baseline']);
  bench.serve(sampleTools(10_000, 'changed'));
  const cost = bench.cost([binary, 'diff'], 1);
  return within('diff, 10,000 tools, each with a breaking change', cost, 25, 512);
}

function wideSchema(binary: string): Figure {
  const bench = new Workbench();
  for (const type of ['string', 'integer']) {
    const properties = Object.fromEntries(
      Array.from({ length: 10_000 }, (_, index) => [
        `field_${index}`,
        index === 5000 ? { type } : { type: 'string', maxLength: index + 1 },
      ]),
    );
    const inputSchema = { type: 'object', properties };
    bench.write(`${type}.json`, { tools: [{ name: 'wide', inputSchema }] });
  }
  const cost = bench.cost([binary, 'diff', 'string.json', 'integer.json'], 1);
  return within('diff, one schema of 10,000 properties, one broken', cost, 3, 250);
}

function manyCalls(binary: string): Figure {
  const bench = new Workbench();
  for (const name of ['golden', 'actual']) {
    const lines = Array.from({ length: 200_000 }, (_, index) => {
      const limit = name === 'actual' && index % 1000 === 0 ? String(index) : index;
      const args = {
        query: `words to look for, number ${index}`,
        limit,
        labels: ['a', `b${index}`],
      };
      const tool = `tool_${index % 50}`;
      return `${JSON.stringify({ recordingVersion: 1, server: 'notes', tool, arguments: args })}\n`;
    });
    writeFileSync(join(bench.folder, name), lines.join(''));
  }
  const cost = bench.cost([binary, 'calls', 'golden', 'actual'], 1);
  return within('calls, two recordings of 200,000', cost, 10, 300);
}

function runOnManyTools(binary: string): Figure {
  const bench = new Workbench();
  bench.write('mcpward.yaml', { server: bench.serve(sampleTools(5000)) });
  return within('run, 5,000 tools', bench.cost([binary, 'run']), 10, 512);
}

function scanManyTools(binary: string): Figure {
  const bench = new Workbench();
  bench.write('tools.json', { tools: sampleTools(10_000) });
  const costs = [1, 2, 3].map(() => bench.cost([binary, 'scan', 'tools.json']));
  const ms = median(costs.map((cost) => cost.ms));
  const mebibytes = median(costs.map((cost) => cost.mebibytes));
  return within('scan, 10,000 tools', { ms, mebibytes }, 6, 256);
}

function manyServers(binary: string): Figure {
  const bench = new Workbench();
  const server = bench.serve(sampleTools(20));
  const names = Array.from({ length: 50 }, (_, index) => `server-${index}`);
  bench.write('mcpward.yaml', { servers: Object.fromEntries(names.map((name) => [name, server])) });
  bench.time([binary, 'baseline']);
  const [inTurn = NaN, atOnce = NaN] = bench.race(3, [
    [binary, 'diff', '--concurrency', '1'],
    [binary, 'diff'],
  ]);
  return {
    name: 'diff, unchanged, 50 servers of 20 tools',
    measured: `${seconds(atOnce)}, and ${seconds(inTurn)} with --concurrency 1`,
    target: 'faster than one at a time',
    ok: atOnce < inTurn,
  };
}

function within(name: string, { ms, mebibytes }: Cost, mostSeconds: number, most: number): Figure {
  return {
    name,
    measured: `${seconds(ms)}, ${mebibytes.toFixed(0)} MiB`,
    target: `under ${mostSeconds} s and ${most} MiB`,
    ok: ms < mostSeconds * 1000 && mebibytes < most,
  };
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}
