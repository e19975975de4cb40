import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { captureContract } from '@mcpward/client-probe';
import { isScripted } from '@mcpward/fixtures/servers';
import { writeLockfile } from '@mcpward/lockfile';
import type { Report, Result, Status } from '@mcpward/model';
import { expect, onTestFinished } from 'vitest';
import { parse, stringify } from 'yaml';

export const binary = fileURLToPath(new URL('../bin/mcpward.js', import.meta.url));

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A user's folder, in which the built binary runs. It is removed when the test ends. */
export class Folder {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'mcpward-')));

  /** The binary's environment, without what a CI runner or a terminal sets. */
  readonly env: NodeJS.ProcessEnv = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(GITHUB_|FORCE_COLOR|NO_COLOR)/.test(name)),
  );

  /** `config` becomes `mcpward.yaml`. */
  constructor(config?: object | string) {
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true, maxRetries: 3 }));
    if (config !== undefined) this.configure(config);
  }

  configure(config: object | string): void {
    this.write('mcpward.yaml', typeof config === 'string' ? config : stringify(config));
  }

  path(name: string): string {
    return join(this.root, name);
  }

  has(name: string): boolean {
    return existsSync(this.path(name));
  }

  read(name: string): string {
    return readFileSync(this.path(name), 'utf8');
  }

  /** Writes text and bytes as they are, and anything else as JSON. */
  write(name: string, content: unknown): void {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), isRaw ? content : JSON.stringify(content, null, 2));
  }

  start(...args: string[]): ChildProcessWithoutNullStreams {
    const child = spawn(process.execPath, [binary, ...args], { cwd: this.root, env: this.env });
    onTestFinished(() => void child.kill());
    return child;
  }

  mcpward(...args: string[]): Promise<Finished> {
    const child = this.start(...args);
    child.stdin.end();
    return finished(child);
  }

  /**
   * Makes a first lockfile, for a test of what comes after. Scripted servers with no settings are
   * pinned in this process, at a fraction of the cost; `baseline.test.ts` holds the bytes equal.
   */
  async pin(): Promise<void> {
    const config = parse(this.read('mcpward.yaml')) as { server?: object; servers?: object };
    const entries = Object.entries(config.servers ?? { default: config.server });
    const servers = entries.flatMap(([name, server]) =>
      isScripted(server) ? { name, server } : [],
    );
    if (Object.keys(config).length > 1 || servers.length < entries.length) {
      return expect(await this.mcpward('baseline')).toMatchObject({ code: 0 });
    }
    const pins = servers.map(
      async ({ name, server }) =>
        [name, { contract: await captureContract(server), identity: {} }] as const,
    );
    await writeLockfile(this.path('mcpward.lock.json'), {
      servers: new Map(await Promise.all(pins)),
    });
  }

  /** Runs a command for its JSON report. */
  async report(...args: string[]): Promise<Finished & Report> {
    const run = await this.mcpward('--json', ...args);
    if (run.stdout === '') throw new Error(`There is no report:\n${run.stderr}`);
    return { ...run, ...(JSON.parse(run.stdout) as Report) };
  }
}

export async function finished(child: ChildProcessWithoutNullStreams): Promise<Finished> {
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code: child.exitCode, stdout, stderr };
}

export function withStatus({ results }: Report, status: Status): Result[] {
  return results.filter((result) => result.status === status);
}

/** The ids of the results with this status, sorted, each once. */
export function idsOf(report: Report, status: Status): string[] {
  return [...new Set(withStatus(report, status).map(({ id }) => id))].sort();
}
