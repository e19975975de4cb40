import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// With it, each start of Node costs three times as much, and no test leaves this machine.
delete process.env.NODE_EXTRA_CA_CERTS;
// Not the user's own. Tests share it, so that the real servers among the fixtures are read once.
process.env.XDG_CACHE_HOME = fileURLToPath(new URL('node_modules/.cache/tests', import.meta.url));

const ofBinary = '{packages/cli,tools,examples}/**/*.test.ts';
const isolated = '**/*.isolated.test.ts';

export default defineConfig({
  ssr: { resolve: { conditions: ['@mcpward/source'] } },
  test: {
    // Only a backstop for hangs: many tests start real processes on shared CI machines.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait for a time-out or a process, and another file can use the core meanwhile.
    maxWorkers: Math.ceil(availableParallelism() * 1.5),
    // A worker loads each module once. A file that mocks or counts modules is named `*.isolated.test.ts`.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: {
          name: 'libraries',
          include: ['{packages,fixtures}/**/*.test.ts'],
          exclude: ['**/node_modules/**', ofBinary, isolated],
        },
      },
      {
        extends: true,
        test: {
          name: 'cli',
          include: [ofBinary],
          exclude: ['**/node_modules/**', isolated],
          globalSetup: 'tools/build.ts',
        },
      },
      { extends: true, test: { name: 'isolated', include: [isolated], isolate: true } },
    ],
  },
});
