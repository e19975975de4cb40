import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { listOf, McpwardError } from '@mcpward/model';
import { quote } from '@mcpward/model/internal';
import { repositoryRootOf } from '../config/find-config';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { portablePath } from '../report/relative-location';
import { loadRoster } from '../servers/roster';
import { save, tell } from '../terminal/output';
import { installerIn, needsOf, placeOf, type Job } from './job';
import { ownFolder, packSelf, tarballName } from './own-tarball';
import { formatWorkflow, services } from './services';

/** Not `vendor`, which means something to Go and is ignored in PHP. */
const copyFolder = '.mcpward';

export type ServiceName = keyof typeof services;

/** Writes a workflow that checks the project with this very CLI, since no registry has it. */
export async function writeWorkflow(
  serviceName: ServiceName,
  { config }: ProjectOptions,
): Promise<void> {
  const project = await loadProject({ config });
  const repository = repositoryRootOf(project.root) ?? project.root;
  const shown = (path: string): string => portablePath(project.cwd, join(repository, path));
  const { folder, flags } = placeOf(project, repository);
  const name = ['mcpward', ...(folder.match(/\w+/g) ?? [])].join('-');

  const service = services[serviceName];
  const files = service.filesOf(name);
  const file = files.find((path) => !existsSync(join(repository, path)));
  const earlier = files.find(
    (path) =>
      existsSync(join(repository, path)) &&
      readFileSync(join(repository, path), 'utf8').includes(`\n${name}:`),
  );
  if (file === undefined || earlier !== undefined) {
    throw new McpwardError('The workflow already exists, and was left as it is.', {
      location: { file: join(repository, earlier ?? files.at(-1) ?? '') },
      remedy: 'Edit it, or remove it first.',
    });
  }

  const { servers } = await loadRoster(project);
  const { tarball, install, mcpward } = setupOf(project, repository);
  const job = { ...needsOf(servers), folder, install, mcpward: [...mcpward, ...flags] };
  if (tarball && !existsSync(join(repository, tarball))) {
    await packSelf(join(repository, tarball));
    // The usual ignore file of a Node project leaves out every tarball.
    await save(join(repository, copyFolder, '.gitignore'), '!*.tgz\n');
  }
  await save(join(repository, file), formatWorkflow(service.workflow(job, name)));

  const copy = tarball && `, which installs mcpward from ${shown(tarball)}`;
  tell(
    `Wrote ${shown(file)}${copy ?? ''}. Commit ${tarball ? `it and ${shown(copyFolder)}` : 'it'} with the lockfile.`,
  );
  if (job.dummies.length > 0)
    tell(
      `It gives ${listOf(job.dummies, 10)} a dummy value. Change any that a server needs in order to start.`,
    );
  for (const line of service.advice(job, file)) tell(line);
}

/** A project that has this CLI among its own packages gets it with them. Any other gets a copy. */
function setupOf(
  { root }: Project,
  repository: string,
): Pick<Job, 'install' | 'mcpward'> & { tarball?: string } {
  const folders = [...new Set([repository, root])].filter(installerIn);
  const install = folders.map((folder) => {
    const [path, installer = ''] = [portablePath(repository, folder), installerIn(folder)];
    return path ? `(cd ${quote(path)} && ${installer})` : installer;
  });
  const owner = folders.find((folder) =>
    ownFolder.startsWith(join(realpathSync(folder), 'node_modules') + sep),
  );
  if (owner !== undefined)
    return { install, mcpward: [portablePath(root, join(owner, 'node_modules/.bin/mcpward'))] };
  const tarball = `${copyFolder}/${tarballName}`;
  return {
    tarball,
    install: [...install, `npm install --global ./${tarball}`],
    mcpward: ['mcpward'],
  };
}
