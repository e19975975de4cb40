import { readFileSync, statSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { cacheFolder, keyOf, rememberBytes } from '@mcpward/artifact/internal';
import type * as Core from './main';

// Compiling the core is a tenth of a short run, and Node 20 has no cache for that.

/** Runs the core of the bundle, from its bytecode if an earlier run has kept that. */
export function start(file: string): Promise<never> {
  const bytecodeFile = (): string => join(cacheFolder(process.env), 'bytecode', keyOf(file));
  // V8 compares only the length of the source. No other install has this status, so a cache that
  // CI restores cannot bring code of its own.
  const { ino, ctimeNs } = statSync(file, { bigint: true });
  const stamp = Buffer.from(`${ino} ${ctimeNs}\n`);
  const script = new Script(Module.wrap(readFileSync(file, 'utf8')), {
    filename: file,
    cachedData: ifPossible(() => recall(bytecodeFile(), stamp)),
  });
  const keep = (): void =>
    rememberBytes(bytecodeFile(), Buffer.concat([stamp, script.createCachedData()]));
  // By the end of a `diff`, the functions that most runs need have been compiled.
  if (script.cachedDataRejected !== false && process.argv.includes('diff'))
    process.once('exit', (code) => code === 0 && ifPossible(keep));

  // The lazy chunks must find this copy of the core.
  const require = createRequire(file);
  const module = (require.cache[file] = Object.assign(new Module(file), { loaded: true }));
  const run = script.runInThisContext() as (...scope: unknown[]) => void;
  run(module.exports, require, module, file);
  return (module.exports as typeof Core).main();
}

/** For the core, since a script that comes from bytecode cannot `import()`. */
export function importChunk(specifier: string): Promise<unknown> {
  return import(specifier);
}

function recall(file: string, stamp: Buffer): Buffer | undefined {
  // Under `sudo`, the cache may be another user's.
  if (statSync(file).uid !== (process.geteuid?.() ?? 0)) return undefined;
  const kept = readFileSync(file);
  return stamp.equals(kept.subarray(0, stamp.length)) ? kept.subarray(stamp.length) : undefined;
}

/** There may be no cache yet, or not even a home folder. */
function ifPossible<Value>(attempt: () => Value): Value | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
