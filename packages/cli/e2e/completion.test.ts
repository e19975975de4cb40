import { spawn, spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { candidatesFor } from '../src/completion/candidates';
import { createProgram } from '../src/program';
import { binary, finished, Folder } from './support';

const program = createProgram([], () => undefined);
const after = async (line) =>
  (await candidatesFor(program, line.split(' '))).map(({ word }) => word);

test.for([
  ['ba', ['baseline']],
  ['-c diff ini', ['init']],
  ['run --upd', ['--update-golden']],
  ['run --js', ['--json']],
  ['diff --upd', []],
  ['guard --wa', []],
  ['init --ci git', ['github', 'gitlab']],
  ['init --ci=gith', ['--ci=github']],
  ['run -r j', ['json', 'junit']],
  ['explain security/hidden-u', ['security/hidden-unicode']],
  ['completion z', ['zsh']],
  ['scan ', []],
  ['run --grep --j', []],
  ['run -- node --j', []],
])('"%s" becomes %j', async ([line, expected]) => {
  expect(await after(line)).toEqual(expected);
});

test('every command is offered', async () => {
  expect(await after('')).toEqual(program.commands.map((command) => command.name()));
});

const hasBash = process.platform !== 'win32' && spawnSync('bash', ['--version']).status === 0;

test.skipIf(!hasBash)('bash completes with the script, and evaluates no word', async () => {
  const folder = new Folder();
  folder.write('bin/mcpward', `#!/bin/sh\nexec "${process.execPath}" "${binary}" "$@"\n`);
  chmodSync(folder.path('bin/mcpward'), 0o755);
  const session = `eval "$(mcpward completion bash)"
    tab() { COMP_WORDS=(mcpward "$@"); COMP_CWORD=$#; _mcpward; echo "\${COMPREPLY[*]}"; }
    tab ca; tab init --ci =; tab scan '$(touch evaluated)' --ins; tab scan ''; complete -p mcpward`;
  const env = { ...folder.env, PATH: [folder.path('bin'), process.env.PATH].join(delimiter) };
  const { stdout } = await finished(spawn('bash', ['-c', session], { cwd: folder.root, env }));

  expect(stdout.split('\n')).toEqual([
    'call calls',
    'github gitlab',
    '--installed',
    '',
    'complete -o default -F _mcpward mcpward',
    '',
  ]);
  expect(folder.has('evaluated')).toBe(false);
});
