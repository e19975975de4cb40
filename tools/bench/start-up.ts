import { fileURLToPath } from 'node:url';
import { filesystem, type Command } from '@mcpward/fixtures/servers';
import type { Figure } from '../eval/figure';
import { Workbench, type Benchmark } from './processes';
import { sampleTools } from './sample-tools';

const rounds = 21;
const floor = fileURLToPath(new URL('floor.js', import.meta.url));

/** The path of the Inspector's own script, if it is to be timed too. */
const inspector = process.env.MCP_INSPECTOR;

/** What the commands that run most often cost, over the least that they could. */
export const benchStartUp: Benchmark = (binary) => {
  const bench = new Workbench();
  const unchanged = (name: string, server: Command, limit: number): Figure => {
    const lockfile = ['--lockfile', `${limit}.lock.json`];
    const words = [server.command, ...server.args];
    bench.write('mcpward.yaml', { server });
    bench.time([binary, 'baseline', ...lockfile]);
    const times = bench.race(rounds, [
      [floor, ...words],
      [binary, 'diff', ...lockfile],
      ...(inspector ? [[inspector, '--cli', ...words, '--method', 'tools/list']] : []),
    ]);
    return ratio(`diff, unchanged, ${name}, against a bare list`, times, limit);
  };
  const versionTimes = bench.race(rounds, [
    ['--eval', ''],
    [binary, '--version'],
  ]);
  return [
    ratio('--version against empty Node', versionTimes, 1.4),
    unchanged('the filesystem server', filesystem(bench.folder), 1.4),
    unchanged('1,000 tools', bench.serve(sampleTools(1000)), 1.7),
  ];
};

function ratio(name: string, [base = NaN, ours = NaN, peer]: number[], limit: number): Figure {
  const beside = peer === undefined ? '' : `; the Inspector: ${(peer / base).toFixed(2)}`;
  return {
    name,
    measured: `${(ours / base).toFixed(2)} (${ours.toFixed(0)} against ${base.toFixed(0)} ms)${beside}`,
    target: `${limit} or less`,
    ok: ours / base <= limit,
  };
}
