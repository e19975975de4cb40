import { resolve } from 'node:path';
import type { Options } from 'tsup';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];

/** What an unchanged `diff` loads, apart from the config reader. */
const core = [resolve('src/commands/diff.ts'), resolve('src/program.ts')];

/**
 * esbuild makes a chunk for each set of lazy imports that share code. That cuts the core into some
 * sixty files, whose loading costs more than their work. If every lazy import of our own code reaches
 * the whole core, it stays together.
 */
export const coreChunk: EsbuildPlugin = {
  name: 'core-chunk',
  setup(build) {
    const namespace = 'lazy';
    build.onResolve(
      { filter: /^(\.|@mcpward\/)/ },
      async ({ kind, path, resolveDir, importer }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules')) return undefined;
        const target = await build.resolve(path, { kind: 'import-statement', resolveDir });
        return { path: target.path, errors: target.errors, namespace };
      },
    );
    build.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, sideEffects: true }));
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: [
        ...core.map((file) => `import ${JSON.stringify(file)};`),
        `export * from ${JSON.stringify(path)};`,
      ].join('\n'),
    }));
  },
};
