// npm run bench [NAME…]. It measures the built binary, and wants a quiet machine.
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { showFigures } from '../eval/figure';
import { benchExtensions } from './extensions';
import { benchGuard } from './guard';
import type { Benchmark } from './processes';
import { benchScale } from './scale';
import { benchStartUp } from './start-up';
import { benchTree } from './tree';

// It slows the start of every Node process, the floor's too, and so flatters each ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

const binary = fileURLToPath(new URL('../../packages/cli/bin/mcpward.js', import.meta.url));

const benchmarks: Record<string, Benchmark> = {
  'start-up': benchStartUp,
  scale: benchScale,
  guard: benchGuard,
  extensions: benchExtensions,
  tree: benchTree,
};

const chosen = process.argv.slice(2);
if (chosen.some((name) => !(name in benchmarks))) {
  console.error(`Usage: npm run bench [${Object.keys(benchmarks).join('|')}…]`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model ?? ''}\n`);
for (const [name, measure] of Object.entries(benchmarks)) {
  if (chosen.length === 0 || chosen.includes(name)) showFigures(await measure(binary));
}
