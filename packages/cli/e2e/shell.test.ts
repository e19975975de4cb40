import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { binary, finished, Folder } from './support';
import { serving, tool } from './tools';

describe.skipIf(process.platform === 'win32')('in a shell', () => {
  test('the config may come through a pipe', async () => {
    const { command, args } = scripted(serving(tool('notes')));
    const { root, env } = new Folder({ server: { command, args, cwd: '${PWD}' } });
    const line = 'cat mcpward.yaml | "$0" "$1" scan -c /dev/stdin -r json=report.json';
    const run = await finished(
      spawn('sh', ['-c', line, process.execPath, binary], { cwd: root, env }),
    );
    expect(run.code, run.stderr).toBe(0);
  });

  test('Ctrl-C brings back the cursor that the spinner hid', async () => {
    const [hide, show] = ['\u001B[?25l', '\u001B[?25h'];
    const silent = { command: process.execPath, args: ['-e', 'process.stdin.resume()'] };
    const { root, env } = new Folder({ servers: { silent } });
    const terminal =
      'Object.assign(process.stderr,{isTTY:true,cursorTo(){},moveCursor(){},clearLine(){}})';
    const child = spawn(
      process.execPath,
      [`--import=data:text/javascript,${terminal}`, binary, 'scan'],
      {
        cwd: root,
        env: { ...env, CI: undefined, TERM: 'xterm' },
      },
    );
    onTestFinished(() => void child.kill());
    let shown = '';
    child.stderr.on('data', (chunk) => (shown += chunk));
    await expect.poll(() => shown, { timeout: 20_000 }).toContain('silent');

    child.kill('SIGINT');
    expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
    expect(shown).toContain(hide);
    expect(shown.lastIndexOf(show)).toBeGreaterThan(shown.lastIndexOf(hide));
  });
});
