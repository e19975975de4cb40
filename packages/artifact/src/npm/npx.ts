import { delimiter, dirname, join, resolve } from 'node:path';
import { asObject, type Artifact } from '@mcpward/model';
import {
  ancestorsOf,
  findProgram,
  findSibling,
  kindOf,
  oneOf,
  programName,
  type Command,
} from '../command';
import { variableOf } from '../environment';
import { realPath } from '../real-path';
import { namedOnly, type Reference, type Start } from '../reference';
import { findLocalBin, installedReference, owningPackage } from './installed';
import { binsOf, manifestOf } from './manifest';
import type { Npx } from './npx-call';
import { admits, parseSpec, type Spec } from './spec';
import { startBin } from './start';

/** They say what npx runs and shows, and not how npm installs. */
const isNpxOwn = oneOf(`
  -y --yes -p --package -c --call --prefix -C -w --workspace -q --quiet -s --silent --loglevel
  --shell --verbose`);
const takesPath = oneOf('--cache --userconfig --globalconfig --cafile --logs-dir');
const forbidsFetching = oneOf('--no --no-install');

/** Follows npx's own order: the project's bins, the global ones, installed packages, the registry. */
export function npxReference(npx: Npx, command: Command): Reference | undefined {
  const [bin] = npx.words;
  if (bin === undefined) return undefined;
  const packages = npx.option('-p', '--package');
  const specs = (packages.length > 0 ? packages : [bin]).map((each) =>
    parseSpec(each, command.cwd),
  );
  const [prefix] = npx.option('--prefix');
  const projects = prefix === undefined ? projectsOf(command.cwd) : [resolve(command.cwd, prefix)];
  const spec = specs.find(({ name }) => programName(name) === bin) ?? specs[0];
  if (spec === undefined) return undefined;
  if (spec.type === 'directory') return installedReference(spec.path, command);

  if (npx.source !== 'dlx') {
    const isBare = packages.length === 0 && /^[\w.-]+$/.test(bin);
    if (isBare && projects.some((project) => binsOf(manifestOf(project)).has(bin)))
      return undefined;
    const linked = isBare ? findLocalBin(bin, projects[0] ?? command.cwd) : undefined;
    if (linked !== undefined) return startedDirectly(owningPackage(linked), npx, command);
    const globals = packages.length === 0 ? globalProjects(command) : [];
    const global = isBare ? findProgram(bin, command) : undefined;
    const folders = specs.map((each) => findInstalled(each, [...projects, ...globals]));
    const installed = folders.every(Boolean)
      ? (folders.find((folder = '') => binsOf(manifestOf(folder)).has(bin)) ?? folders[0])
      : global && owningPackage(global);
    // What a project has installed is pinned by its own lockfile too.
    if (installed) return startedDirectly(owningPackage(installed), npx, command);
  }

  const program = npx.source === 'npm' ? findSibling('npm', command) : findProgram('npm', command);
  const isFetchable =
    specs.every(
      ({ type, written }) => !/^(?:git|other|directory)$/.test(type) && !written.includes('$'),
    ) && !npx.options.some(([name]) => forbidsFetching(name));
  const floating = floatingOf(spec);
  if (program === undefined || !isFetchable) {
    const version = spec.type === 'version' && { version: spec.wanted };
    return { obtain: namedOnly({ kind: 'npm', name: spec.name, ...version }), floating };
  }
  const project = projects.at(-1) ?? command.cwd;
  const npm = { program, flags: flagsOf(npx, command), project, env: command.env };
  return {
    obtain: async (request) =>
      (await import('../fetching')).obtainFetched({ npx, specs, command, npm }, request),
    floating: floating ?? specs.map(floatingOf).find(Boolean),
  };
}

/** npx might choose another copy than the one that was read. */
function startedDirectly(
  folder: string | undefined,
  npx: Npx,
  command: Command,
): Reference | undefined {
  const { obtain } = installedReference(folder, command) ?? {};
  if (folder === undefined || !obtain) return undefined;
  const bins = join(folder.replace(/(?<=node_modules)[\\/].*/s, ''), '.bin');
  return {
    async obtain(request) {
      const obtained = await obtain(request);
      const ready = async (): Promise<Start> => ({
        line: command.splice(0, 0, []),
        ...(await obtained.ready?.()),
        ...startBin(npx, command, folder, bins),
      });
      return { ...obtained, ready };
    },
  };
}

function flagsOf({ source, options }: Npx, { cwd }: Command): string[] {
  return options
    .filter(([name]) => (source === 'npm' ? !isNpxOwn(name) : name === '--registry'))
    .map(([name, value]) =>
      value === undefined ? name : `${name}=${takesPath(name) ? resolve(cwd, value) : value}`,
    );
}

/** The project, and then the root of its workspace if it is in one. */
function projectsOf(cwd: string): string[] {
  const project =
    ancestorsOf(cwd).find(
      (folder) => kindOf(join(folder, 'package.json')) ?? kindOf(join(folder, 'node_modules')),
    ) ?? cwd;
  // A workspace links each of its members into its own `node_modules`.
  const name = String(manifestOf(project).name);
  const workspace = ancestorsOf(dirname(project)).find(
    (folder) => realPath(join(folder, 'node_modules', name)) === realPath(project),
  );
  return workspace === undefined ? [project] : [project, workspace];
}

/** npm keeps global packages beside their commands, which are on the path. */
function globalProjects({ env, cwd }: Command): string[] {
  const windows = process.platform === 'win32';
  const folders = (variableOf(env, 'PATH') ?? '').split(delimiter);
  const chosen = variableOf(env, 'npm_config_prefix');
  const prefixes = chosen
    ? [chosen]
    : folders.map((folder) => (windows ? folder : dirname(folder)));
  return prefixes.map((prefix) => resolve(cwd, prefix, windows ? '' : 'lib'));
}

/** Only the registry knows what a tag stands for. An archive is found by what a project says it came from. */
function findInstalled(spec: Spec, projects: readonly string[]): string | undefined {
  if (spec.type === 'tag') return undefined;
  return projects
    .flatMap((project) => {
      const name = 'wanted' in spec ? spec.name : dependencyFrom(spec, project);
      return name === undefined ? [] : join(project, 'node_modules', name);
    })
    .find((folder) => {
      const version = String(manifestOf(folder).version);
      const isWanted = !('wanted' in spec) || admits(spec, { name: spec.name, version });
      return isWanted && kindOf(join(folder, 'package.json'));
    });
}

function dependencyFrom(spec: Spec, project: string): string | undefined {
  const { dependencies, devDependencies } = manifestOf(project);
  const sourceOf = (each: Spec): string => ('path' in each ? realPath(each.path) : each.written);
  return Object.entries({ ...asObject(dependencies), ...asObject(devDependencies) }).find(
    ([, source]) => sourceOf(parseSpec(String(source), project)) === sourceOf(spec),
  )?.[0];
}

function floatingOf(spec: Spec): Reference['floating'] {
  if (spec.type === 'range' || spec.type === 'tag') {
    const pinnedForm = ({ packages }: Partial<Artifact>): string =>
      `${spec.name}@${packages?.findLast((each) => admits(spec, each))?.version ?? 'VERSION'}`;
    return { written: spec.written, pinnedForm };
  }
  if (spec.type === 'git' && !/#[\da-f]{40}$/.test(spec.written)) {
    return { written: spec.name, pinnedForm: () => `${spec.name}#COMMIT` };
  }
  return undefined;
}
