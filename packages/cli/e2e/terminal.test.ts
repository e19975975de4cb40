import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { binary, finished, Folder } from './support';
import { serving, tool } from './tools';

const escape = '\u001b[';

async function drifted() {
  const server = scripted(serving(tool('notes')));
  const folder = new Folder({ server });
  await folder.pin();
  server.rewrite(serving(tool('notes', { description: 'Finds notes.' })));
  return folder;
}

describe('in a pipe', () => {
  function withLongReport() {
    const folder = new Folder();
    const tools = Array.from({ length: 2000 }, (_, index) => tool(`tool_${index}`));
    folder.write('old.json', { tools });
    folder.write('new.json', { tools: [] });
    return folder.start('diff', 'old.json', 'new.json', '--json');
  }

  it('writes plain text, unless colour is forced', async () => {
    const folder = await drifted();
    const { stdout, stderr } = await folder.mcpward('diff');
    expect(stdout + stderr).not.toContain(escape);
    folder.env.FORCE_COLOR = '1';
    expect((await folder.mcpward('diff')).stdout).toContain(escape);
  });

  it('gives a slow reader the whole report', async () => {
    const child = withLongReport();
    await once(child.stdout, 'readable');
    await sleep(300);
    const { stdout } = await finished(child);
    expect(JSON.parse(stdout)).toHaveProperty('summary.failed', 2000);
  });

  it('keeps its verdict when the reader leaves early', async () => {
    const child = withLongReport();
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await once(child, 'exit')).toEqual([1, null]);
  });
});

// `script`, which lends the command a terminal, takes these flags on Linux only.
describe.runIf(process.platform === 'linux')('at a terminal', () => {
  async function typed(folder: Folder, command: string, answer = '') {
    const line = `"${process.execPath}" "${binary}" ${command}`;
    const child = spawn('script', ['--quiet', '--return', '--command', line, '/dev/null'], {
      cwd: folder.root,
      env: { ...folder.env, TERM: 'xterm', CI: undefined },
    });
    let screen = '';
    child.stdout.on('data', (chunk: Buffer) => {
      screen += chunk.toString();
      if (chunk.includes('[y/N]')) child.stdin.write(answer);
    });
    await once(child, 'close');
    return { code: child.exitCode, screen };
  }

  it('shows progress and colour, but no colour with NO_COLOR', async () => {
    const folder = await drifted();
    const colour = /\[3\d(;\d+)*m/;
    expect((await typed(folder, 'diff')).screen).toMatch(colour);
    folder.env.NO_COLOR = '1';
    const { screen } = await typed(folder, 'diff');
    expect(screen).toContain('default (starting)');
    expect(screen).not.toMatch(colour);
  });

  it.each([
    ['y\r', 0],
    ['\r', 1],
    ['\u0003', 1],
  ])('shows the diff and asks before it pins: %j is exit %i', async (answer, code) => {
    const folder = await drifted();
    const run = await typed(folder, 'baseline', answer);
    expect(run.screen).toMatch(/description changed[^]*Accept these changes/);
    expect(run.code).toBe(code);
    expect(folder.read('mcpward.lock.json').includes('Finds notes.')).toBe(code === 0);
  });
});
