import { resolve } from 'node:path';
import type { Options } from 'tsup';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];

/** With its imports, all that an unchanged `diff` loads. */
const core = resolve('src/main.ts');

/**
 * esbuild makes a chunk for each set of lazy imports that share code. That cuts the core into some
 * sixty files, whose loading costs more than their work. If the library's entry and every lazy import of
 * our own code reach the whole core, it stays together.
 */
export const coreChunk: EsbuildPlugin = {
  name: 'core-chunk',
  setup(build) {
    const namespace = 'lazy';
    build.onResolve(
      { filter: /^(\.|@mcpward\/)/ },
      async ({ kind, path, resolveDir, importer }) => {
        const isLazy = kind === 'dynamic-import' && !importer.includes('node_modules');
        if (!isLazy && !(kind === 'entry-point' && path.endsWith('index.ts'))) return undefined;
        const target = await build.resolve(path, { kind: 'import-statement', resolveDir });
        return { path: target.path, errors: target.errors, namespace };
      },
    );
    build.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, sideEffects: true }));
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `import ${JSON.stringify(core)}; export * from ${JSON.stringify(path)};`,
    }));
  },
};
