import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from '../packages';

/** Runs a program and gives its stdout. Any other exit code throws, with all that it printed. */
export function exec(cwd: string, [command, ...args]: [string, ...string[]], exits = 0): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  if (error) throw error;
  if (status === exits) return stdout;
  const line = [command, ...args].join(' ');
  throw new Error(`${line} exited with ${String(status)}, not ${exits}:\n${stdout}${stderr}`);
}

/** One of the repository's development tools. */
export function tool(name: string): string {
  return join(repository, 'node_modules', '.bin', name);
}

/** A user's npm project, outside the checkout. */
export class Project {
  constructor(
    readonly root: string,
    manifest: object = {},
  ) {
    mkdirSync(root);
    this.write('package.json', JSON.stringify({ private: true, type: 'module', ...manifest }));
  }

  has(file: string): boolean {
    return existsSync(join(this.root, file));
  }

  read(file: string): string {
    return readFileSync(join(this.root, file), 'utf8');
  }

  write(file: string, text: string): void {
    writeFileSync(join(this.root, file), text);
  }

  /** Gives the names of all the packages that landed. */
  install(...args: string[]): string[] {
    exec(this.root, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...args]);
    const { packages } = JSON.parse(this.read('package-lock.json')) as { packages: object };
    return Object.keys(packages)
      .filter((path) => path !== '')
      .map((path) => path.replace(/^.*node_modules\//, ''));
  }

  mcpward(args: string[], exits = 0): string {
    return exec(this.root, [join(this.root, 'node_modules', '.bin', 'mcpward'), ...args], exits);
  }

  /** Type-checks a sample, and the declarations of some more entry points. Then runs the sample. */
  checkSample(name: string, entries: readonly string[] = []): void {
    const exports = entries.map((entry, index) => `export * as entry${index} from '${entry}';`);
    this.write('entries.ts', exports.join('\n'));
    this.write(`${name}.ts`, readFileSync(new URL(`samples/${name}.ts`, import.meta.url), 'utf8'));
    const compilerOptions = {
      strict: true,
      declaration: true,
      module: 'nodenext',
      lib: ['es2023'],
      types: ['node'],
      typeRoots: [join(repository, 'node_modules', '@types')],
    };
    this.write(
      'tsconfig.json',
      JSON.stringify({ compilerOptions, files: [`${name}.ts`, 'entries.ts'] }),
    );
    exec(this.root, [tool('tsc')]);
    assert.doesNotMatch(this.read(`${name}.d.ts`), /\/internal/, 'A needed type is not exported.');
    exec(this.root, ['node', `${name}.js`]);
  }
}
