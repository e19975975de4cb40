import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesystem } from '@mcpward/fixtures/servers';
import { cli, repository } from '../packages';
import { Project } from './project';
import type { Tarballs } from './tarballs';

export function checkCliTarball(folder: string, tarballs: Tarballs): void {
  const project = new Project(folder);
  assert.deepEqual(project.install('--offline', tarballs[cli] ?? ''), [cli]);
  checkCommands(project);
  project.checkSample('cli');
  checkNotices(project.read('node_modules/@mcpward/cli/dist/THIRD-PARTY-NOTICES.txt'));
}

/** npm clones the repository, so this tries the last commit, and bundles it anew. */
export function checkGitInstall(folder: string): void {
  const project = new Project(folder);
  assert.deepEqual(project.install(`git+${pathToFileURL(repository).href}`), ['mcpward-workspace']);
  checkCommands(project);
  checkNotices(
    project.read('node_modules/mcpward-workspace/packages/cli/dist/THIRD-PARTY-NOTICES.txt'),
  );
}

/** Pins a real server and upgrades it. `run` and the reporters load the rest of the bundle. */
function checkCommands(project: Project): void {
  const use = (server: object): void => project.write('mcpward.yaml', JSON.stringify({ server }));
  const older = join(repository, 'node_modules', 'server-filesystem-2025', 'dist', 'index.js');

  use({ command: 'node', args: [older, project.root] });
  project.mcpward(['baseline']);
  project.mcpward(['diff']);
  const formats = ['json', 'junit', 'sarif', 'markdown', 'github', 'html'];
  project.mcpward(['run', ...formats.map((format) => `--reporter=${format}=report.${format}`)]);
  for (const format of formats) assert.ok(project.has(`report.${format}`), format);

  use(filesystem(project.root));
  assert.match(project.mcpward(['diff'], 1), /move_file/);
}

function checkNotices(notices: string): void {
  for (const name of ['ajv', 'commander', 'yaml', '@modelcontextprotocol/sdk']) {
    assert.match(notices, new RegExp(`^${name} [\\d.]+\\n\\n[^-]*Copyright`, 'm'));
  }
}
