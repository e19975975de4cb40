import { median, type Figure } from '../eval/figure';
import { Workbench, type Benchmark, type Cost } from './processes';
import { sampleTools } from './sample-tools';

/** How the commands hold up with very many tools, and with many servers. */
export const benchScale: Benchmark = (binary) => [
  ...everyToolChanged(binary),
  runOnManyTools(binary),
  scanManyTools(binary),
  manyServers(binary),
];

function everyToolChanged(binary: string): Figure[] {
  const measure = (count: number): Cost => {
    const bench = new Workbench();
    bench.write('mcpward.yaml', { server: bench.serve(sampleTools(count)) });
    bench.time([binary, 'baseline']);
    bench.serve(sampleTools(count, 'changed'));
    return bench.cost([binary, 'diff'], 1);
  };
  const [few, many] = [measure(1000), measure(10_000)];
  const [slower, larger] = [many.ms / few.ms, many.mebibytes / few.mebibytes];
  return [
    {
      name: 'diff, every tool changed: time at 10,000 tools against 1,000',
      measured: `${slower.toFixed(1)} (${seconds(many.ms)} against ${seconds(few.ms)})`,
      target: '12 or less',
      ok: slower <= 12,
    },
    {
      name: 'diff, every tool changed: peak memory at 10,000 tools against 1,000',
      measured: `${larger.toFixed(1)} (${many.mebibytes.toFixed(0)} against ${few.mebibytes.toFixed(0)} MiB)`,
      target: '12 or less, and under 512 MiB',
      ok: larger <= 12 && many.mebibytes < 512,
    },
  ];
}

function runOnManyTools(binary: string): Figure {
  const bench = new Workbench();
  bench.write('mcpward.yaml', { server: bench.serve(sampleTools(5000)) });
  return underTenSeconds('run, 5,000 tools', () => bench.time([binary, 'run']));
}

function scanManyTools(binary: string): Figure {
  const bench = new Workbench();
  bench.write('tools.json', { tools: sampleTools(10_000) });
  const costs = [1, 2, 3].map(() => bench.cost([binary, 'scan', 'tools.json']));
  const ms = median(costs.map((cost) => cost.ms));
  const mebibytes = median(costs.map((cost) => cost.mebibytes));
  return {
    name: 'scan, 10,000 tools',
    measured: `${seconds(ms)}, ${mebibytes.toFixed(0)} MiB`,
    target: 'under 6 s and 256 MiB',
    ok: ms < 6000 && mebibytes < 256,
  };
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

function underTenSeconds(name: string, time: () => number): Figure {
  const ms = median([time(), time(), time()]);
  return { name, measured: seconds(ms), target: 'under 10 s', ok: ms < 10_000 };
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}
