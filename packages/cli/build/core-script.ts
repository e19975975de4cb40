import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type BuildOptions, type Plugin } from 'esbuild';

const asScript = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  conditions: ['@mcpward/source'],
  logLevel: 'error',
} satisfies BuildOptions;

const leaveLazyChunks: Plugin = {
  name: 'leave-lazy-chunks',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : null,
    );
  },
};

/**
 * Turns the core's chunk into a script, whose bytecode `src/start.ts` can keep. The chunk stays, and
 * hands the script's exports to the other chunks.
 */
export async function writeCoreScript(): Promise<void> {
  const [, chunk = ''] = /from ?"\.\/([^"]+)"/.exec(readFileSync('dist/main.js', 'utf8')) ?? [];
  const script = await scriptOf(`export * from './${chunk}'; export * from './main.js';`);
  writeFileSync('dist/core.cjs', script);

  // A minified name may be a reserved word.
  const names = Object.keys((await import(pathToFileURL(`dist/${chunk}`).href)) as object);
  const facade = [
    "import { createRequire } from 'node:module';",
    `const {${names.map((name) => `${name}:_${name}`).join()}} = createRequire(import.meta.url)('./core.cjs');`,
    `export {${names.map((name) => `_${name} as ${name}`).join()}};`,
  ];
  writeFileSync(`dist/${chunk}`, facade.join('\n'));
  rmSync('dist/main.js');
  await build({ ...asScript, entryPoints: ['src/start.ts'], outfile: 'dist/start.cjs' });
}

async function scriptOf(contents: string): Promise<string> {
  const { outputFiles } = await build({
    ...asScript,
    stdin: { contents, resolveDir: resolve('dist') },
    plugins: [leaveLazyChunks],
    define: { 'import.meta.url': '__url' },
    banner: { js: '"use strict";const __url=require("node:url").pathToFileURL(__filename).href;' },
    minify: true,
    write: false,
  });
  const text = outputFiles.map((file) => file.text).join('');
  return text.replace(/\bimport(?=\("\.\/)/g, 'require("./start.cjs").importChunk');
}
