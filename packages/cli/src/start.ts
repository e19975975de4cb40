import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';
import type * as Core from './main';

// Compiling the core is a tenth of a short run, and Node 20 has no cache for that. The bytecode is kept
// in the install, where only those can write who could change the core itself.

/** Runs the core of the bundle in this package's folder. */
export function start(folder: string): Promise<never> {
  const [file, bytecodeFile] = [join(folder, 'dist', 'core.cjs'), join(folder, '.bytecode')];
  const source = readFileSync(file, 'utf8');
  // V8 compares only the length of the source. Its first line is a hash of the rest.
  const stamp = Buffer.from(source.slice(0, source.indexOf('\n')));
  const script = new Script(Module.wrap(source), {
    filename: file,
    cachedData: recall(bytecodeFile, stamp),
  });
  // By the end of a `diff`, the functions that most runs need have been compiled.
  if (script.cachedDataRejected !== false && process.argv.includes('diff')) {
    process.once('exit', (code) => {
      if (code === 0) keep(bytecodeFile, stamp, script);
    });
  }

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
  try {
    const kept = readFileSync(file);
    return stamp.equals(kept.subarray(0, stamp.length)) ? kept.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function keep(file: string, stamp: Buffer, script: Script): void {
  const draft = `${file}-${process.pid}`;
  try {
    writeFileSync(draft, stamp, { flag: 'wx' });
    writeFileSync(draft, script.createCachedData(), { flag: 'a' });
    renameSync(draft, file);
  } catch {
    // An install may be read-only. It is then compiled each time.
    if (existsSync(draft)) rmSync(draft);
  }
}
