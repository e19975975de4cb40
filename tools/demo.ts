// Pins a real server, upgrades it, and shows `mcpward diff` catching what changed.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { freshBinary } from './build';

const folder = mkdtempSync(join(tmpdir(), 'mcpward-demo-'));

try {
  console.log('1. Pin @modelcontextprotocol/server-filesystem 2025.11.25.');
  useServer('server-filesystem-2025');
  mcpward('baseline', 0);

  console.log('2. Upgrade it to 2026.8.31, and check it as CI would.');
  useServer('@modelcontextprotocol/server-filesystem');
  mcpward('diff', 1);

  console.log('`mcpward diff` exited 1, so this upgrade would not reach an agent unreviewed.');
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}

function useServer(installedAs: string): void {
  const entry = fileURLToPath(import.meta.resolve(`${installedAs}/dist/index.js`));
  const config = { servers: { files: { command: 'node', args: [entry, '.'] } } };
  writeFileSync(join(folder, 'mcpward.yaml'), JSON.stringify(config));
}

function mcpward(command: string, expected: number): void {
  console.log(`\n$ mcpward ${command}\n`);
  const { status } = spawnSync(process.execPath, [freshBinary(), command], {
    cwd: folder,
    stdio: 'inherit',
  });
  console.log();
  if (status !== expected) throw new Error(`${command} exited ${String(status)}, not ${expected}.`);
}
