import { fileURLToPath } from 'node:url';
import { defineConfig } from 'tsup';
import { sharedOptions, typeOptions } from '../../tsup.base';
import { compileConfigValidator } from './build/compile-validator';
import { coreChunk } from './build/core-chunk';
import { writeCoreScript } from './build/core-script';
import { directImports } from './build/direct-imports';
import { lazyPackages } from './build/lazy-packages';
import { licenceNotices } from './build/licences';

compileConfigValidator();

// Everything is bundled, from source: the tarball installs alone, and starts without resolving packages.
export default defineConfig({
  ...sharedOptions,
  entry: ['src/main.ts', 'src/index.ts'],
  splitting: true,
  minify: true,
  noExternal: [/./],
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  // `write-file-atomic` mixes it into the names of its temporary files.
  define: { __filename: 'import.meta.url' },
  esbuildOptions(options) {
    options.conditions = ['@mcpward/source'];
    // Its build for Node is CommonJS, which is slower to start and cannot be trimmed.
    options.alias = {
      yaml: fileURLToPath(new URL('browser/index.js', import.meta.resolve('yaml/package.json'))),
    };
  },
  esbuildPlugins: [coreChunk, directImports, lazyPackages, licenceNotices],
  onSuccess: writeCoreScript,
  dts: {
    entry: 'src/index.ts',
    // Reached by path, the siblings' types are copied in rather than imported.
    compilerOptions: {
      ...typeOptions,
      paths: {
        '@mcpward/*/internal': ['../*/src/internal.ts'],
        '@mcpward/*': ['../*/src/index.ts'],
      },
    },
  },
});
