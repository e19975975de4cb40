import { execFileSync, spawn } from 'node:child_process';
import { delimiter } from 'node:path';
import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { finished, Folder } from './support';
import { serving, tool } from './tools';

const workflowFile = '.github/workflows/mcpward-app.yml';

describe.skipIf(process.platform === 'win32')('init --ci', () => {
  it('writes a workflow whose steps run as written, with no registry', async () => {
    const folder = new Folder();
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
        cwd: folder.root,
      });
    git('init', '--quiet');
    folder.write('.gitignore', '*.tgz\n');
    git('commit', '--quiet', '--allow-empty', '--message=Start');
    const server = scripted(serving(tool('notes')));
    const { command, args } = server;
    folder.write('app/.mcp.json', {
      mcpServers: { notes: { command, args, env: { KEY: '${NOTES_TOKEN}' } } },
    });
    const config = ['--config', 'app/mcpward.yaml'];
    expect(await folder.mcpward('init', '--ci', 'github', ...config)).toMatchObject({ code: 0 });
    const runner = {
      ...folder.env,
      PATH: [folder.path('runner/bin'), folder.env.PATH].join(delimiter),
      GITHUB_STEP_SUMMARY: folder.path('runner/summary'),
      npm_config_prefix: folder.path('runner'),
      npm_config_cache: folder.path('runner/cache'),
      npm_config_offline: 'true',
    };
    folder.env.NOTES_TOKEN = 'the-real-token-of-a-developer';
    await folder.mcpward('baseline', ...config);
    git('add', '.');
    git('commit', '--quiet', '--message=Pin');
    git('clean', '--quiet', '--force', '-X');

    const steps = parse(folder.read(workflowFile)).jobs.diff.steps.filter(({ run }) => run);
    const run = (step) =>
      finished(
        spawn('bash', ['-e', '-c', step.run], {
          cwd: folder.path(step['working-directory'] ?? '.'),
          env: { ...runner, ...step.env },
        }),
      );
    for (const step of steps) expect(await run(step)).toMatchObject({ code: 0 });
    server.rewrite(serving(tool('notes', { description: 'Finds notes.' })));
    expect(await run(steps.at(-1))).toMatchObject({ code: 1 });
    expect(folder.read('runner/summary')).toContain('Failed');

    const again = await folder.mcpward('init', '--ci', 'github', ...config);
    expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('already exists') });
  });

  it("adds to a project that has a config and a pipeline, and asks for a hosted server's secret", async () => {
    const servers = {
      crm: {
        url: 'https://crm.example.com/mcp',
        headers: { Authorization: 'Bearer ${CRM_TOKEN}' },
      },
      time: {
        command: 'uvx',
        args: ['time-mcp==1.0', '${HOME}', '${ZONE:-UTC}'],
        env: { KEY: '${TIME_KEY}' },
      },
    };
    const folder = new Folder({ servers });
    folder.write('.gitlab-ci.yml', '# Ours.\n');
    folder.write('.mcpward/mcpward-cli-0.1.0.tgz', 'kept');
    const { code, stderr } = await folder.mcpward('init', '--ci', 'gitlab');
    expect(code).toBe(0);
    expect(stderr).toMatch(/local: \.gitlab\/mcpward\.yml[^]*variable CRM_TOKEN/);
    expect(folder.read('.gitlab-ci.yml')).toBe('# Ours.\n');
    const { variables, script } = parse(folder.read('.gitlab/mcpward.yml')).mcpward;
    expect(Object.keys(variables)).toEqual(['GIT_DEPTH', 'TIME_KEY']);
    expect(script.join('\n')).toMatch(/pipx install uv[^]*\nmcpward diff/);
    expect(await folder.mcpward('init', '--ci', 'gitlab')).toMatchObject({ code: 2 });
  });
});
