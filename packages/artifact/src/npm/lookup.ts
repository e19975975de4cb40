import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { asObject } from '@mcpward/model';
import inRange from 'semver/functions/satisfies.js';
import { kindOf, programName } from '../command';
import { owningPackage, realPath } from './installed';
import { manifestOf } from './package';
import { parseSpec, type Spec } from './spec';

/** The package installed in one of these projects that npx would take for a spec. */
export function findInstalled(spec: Spec, projects: string[]): string | undefined {
  return projects
    .map((project) => packageFor(spec, project))
    .find((folder) => folder !== undefined && satisfies(String(manifestOf(folder).version), spec));
}

function satisfies(version: string, spec: Spec): boolean {
  if (spec.type === 'version') return version === spec.wanted;
  return spec.type !== 'range' || spec.wanted === '*' || inRange(version, spec.wanted);
}

/** npx keeps a small project for each set of specs, in a folder named by their hash. */
export function cacheProjectOf(specs: Spec[], cache: string): string {
  const key = specs
    .map((spec) => (spec.type === 'directory' ? spec.path : spec.written))
    .sort((a, b) => a.localeCompare(b, 'en'))
    .join('\n');
  return join(cache, '_npx', createHash('sha512').update(key).digest('hex').slice(0, 16));
}

export function findInCache(spec: Spec, project: string): string | undefined {
  // npm rewrites an alias or a repository's address, but then there is only one candidate.
  const [only, ...others] = Object.keys(asObject(manifestOf(project).dependencies));
  const isRewritten = others.length === 0 && (!('wanted' in spec) || spec.written.includes('npm:'));
  return packageFor(spec, project) ?? packageNamed(isRewritten ? only : undefined, project);
}

/** Of several `--package`s, the server is the one that has the bin. */
export function providerOf(bin: string, specs: Spec[], projects: string[]): Spec | undefined {
  const provides = (spec: Spec, project: string): boolean => {
    const folder = packageFor(spec, project);
    return (
      !!folder && realPath(folder) === owningPackage(join(project, 'node_modules', '.bin', bin))
    );
  };
  return (
    specs.find((spec) => specs.length > 1 && projects.some((project) => provides(spec, project))) ??
    specs.find(({ name }) => programName(name) === bin) ??
    specs[0]
  );
}

/** A package from a tarball or a repository is found by what the project's manifest says it came from. */
function packageFor(spec: Spec, project: string): string | undefined {
  if ('wanted' in spec) return packageNamed(spec.name, project);
  const { dependencies, devDependencies } = manifestOf(project);
  const sourceOf = (each: Spec): string => ('path' in each ? realPath(each.path) : each.written);
  const [name] =
    Object.entries({ ...asObject(dependencies), ...asObject(devDependencies) }).find(
      ([, source]) => sourceOf(parseSpec(String(source), project)) === sourceOf(spec),
    ) ?? [];
  return packageNamed(name, project);
}

function packageNamed(name: string | undefined, project: string): string | undefined {
  if (name === undefined) return undefined;
  const folder = join(project, 'node_modules', name);
  return kindOf(join(folder, 'package.json')) && folder;
}
