import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { repository } from './packages';

const done = new Set<string>();

/** Runs a build script, once. `.ci/run` builds everything first, and then sets the variable. */
export function build(script: 'build' | 'build:cli'): void {
  if (process.env.MCPWARD_SKIP_BUILD || done.has(script)) return;
  execSync(`npm run --silent ${script}`, { cwd: repository, stdio: 'inherit' });
  done.add(script);
}

/** The path of the CLI, as built from today's source. */
export function freshBinary(): string {
  build('build:cli');
  return join(repository, 'packages/cli/bin/mcpward.js');
}

/** For Vitest: the tests run the binary as users get it. */
export function setup(): void {
  build('build:cli');
}
