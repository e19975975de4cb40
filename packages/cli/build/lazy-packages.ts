import { isBuiltin } from 'node:module';
import type { Options } from 'tsup';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];

/**
 * When it splits, esbuild gives a lazily imported CommonJS package a default export alone, so a name
 * that works in the source is undefined in the bundle. A static import keeps the names. So each lazy
 * package is imported statically by a module whose `then` hands it on, as `import()` awaits that.
 */
export const lazyPackages: EsbuildPlugin = {
  name: 'lazy-packages',
  setup(build) {
    const namespace = 'lazy-package';
    build.onResolve({ filter: /^[^.]/ }, ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import' || isBuiltin(path) || path.startsWith('@mcpward/')) return;
      return { path: `${path}.mjs`, namespace, pluginData: resolveDir };
    });
    build.onLoad({ filter: /./, namespace }, ({ path, pluginData }) => ({
      resolveDir: pluginData as string,
      contents: [
        `import * as all from ${JSON.stringify(path.replace(/\.mjs$/, ''))};`,
        'export const then = (resolve) => resolve(all);',
      ].join('\n'),
    }));
  },
};
