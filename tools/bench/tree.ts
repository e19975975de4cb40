import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesystem } from '@mcpward/fixtures/servers';
import { Workbench, type Benchmark } from './processes';

const rounds = 21;

/** What it costs to read the filesystem server's tree, over a `diff` of the same server that reads none. */
export const benchTree: Benchmark = (binary) => {
  const bench = new Workbench();
  const cache = join(bench.folder, 'cache');
  const { command, args } = filesystem(bench.folder);
  const [script = '', ...rest] = args;
  // A script of the project belongs to no package.
  writeFileSync(join(bench.folder, 'own.mjs'), `import '${pathToFileURL(script).href}';`);
  const [read = [], unread = []] = [script, 'own.mjs'].map((file, index) => {
    const server = { command, args: [file, ...rest], env: { XDG_CACHE_HOME: cache } };
    bench.write(`${index}.yaml`, { server });
    const flags = ['--config', `${index}.yaml`, '--lockfile', `${index}.json`];
    bench.time([binary, 'baseline', ...flags]);
    return [binary, 'diff', ...flags];
  });
  const packages = readFileSync(join(bench.folder, '0.json'), 'utf8').match(
    /^ +"\S+@\d\S*": \{$/gm,
  );

  const [known = NaN, without = NaN] = bench.race(rounds, [read, unread]);
  rmSync(cache, { recursive: true });
  const first = bench.cost(read);
  const [seconds, addedMs] = [(first.ms - without) / 1000, known - without];
  return [
    {
      name: `First read of ${packages?.length} packages`,
      measured: `${seconds.toFixed(1)} s, ${first.mebibytes.toFixed(0)} MiB`,
      target: 'under 8 s and 400 MiB',
      ok: seconds < 8 && first.mebibytes < 400,
    },
    {
      name: 'Added by the same packages to an unchanged diff',
      measured: `${addedMs.toFixed(0)} ms`,
      target: 'under 100 ms',
      ok: addedMs < 100,
    },
  ];
};
