import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { programName } from '@mcpward/artifact';
import { McpwardError } from '@mcpward/model';
import { Secrets } from '@mcpward/secrets';
import { configNames } from '../config/find-config';
import type { Project } from '../project';
import { portablePath } from '../report/relative-location';
import type { Server } from '../servers/server';

/** What a CI job needs in order to check a project, on whichever service. */
export interface Job {
  /** The config's folder, from the top of the repository. Empty if it is the top. */
  folder: string;
  /** The commands that come first, run from the top of the repository. */
  install: string[];
  /** The words that start mcpward in `folder`. */
  mcpward: string[];
  needsUv: boolean;
  /** The variables that only local servers get. These list their tools with any token. */
  dummies: string[];
  /** The variables that a hosted server will check. */
  secrets: string[];
}

const installers = {
  'package-lock.json': 'npm ci',
  'pnpm-lock.yaml': 'corepack enable && pnpm install --frozen-lockfile',
  'yarn.lock': 'corepack enable && yarn install',
};

/** A runner has these, and a client's folders are filled in without the environment. */
const alreadySet = /^(?:HOME|PATH|PWD|USER|SHELL|LANG|CI|CLAUDE_(?:PROJECT|PLUGIN)_\w+)$/;

/** The command that installs the packages of a folder, if it locks any. */
export function installerIn(folder: string): string | undefined {
  return Object.entries(installers).find(([lock]) => existsSync(join(folder, lock)))?.[1];
}

export function needsOf(servers: readonly Server[]): Pick<Job, 'needsUv' | 'dummies' | 'secrets'> {
  const variablesOf = (some: readonly Server[]): string[] =>
    [...new Set(some.flatMap(requiredBy))].sort();
  const secrets = variablesOf(servers.filter(({ settings }) => settings.url !== undefined));
  return {
    needsUv: servers.some(({ settings }) => /^uvx?$/.test(programName(settings.command ?? ''))),
    dummies: variablesOf(servers).filter((name) => !secrets.includes(name)),
    secrets,
  };
}

/** The variables that have no default, and that only the environment can give. */
function requiredBy({ settings, expand }: Server): string[] {
  const { command, args, env, cwd, url, headers, oauth } = settings;
  const launch = JSON.stringify([command, args, env, cwd, url, headers, oauth]);
  const isSupplied = (name: string): boolean => {
    try {
      expand(`\${${name}}`, new Secrets());
      return process.env[name] === undefined;
    } catch (error) {
      if (error instanceof McpwardError) return false;
      throw error;
    }
  };
  return [...launch.matchAll(/(?<!\$)\$\{(\w+)\}/g)]
    .map(([, name = '']) => name)
    .filter((name) => !alreadySet.test(name) && !isSupplied(name));
}

export function placeOf(
  { root, source }: Project,
  repository: string,
): { folder: string; flags: string[] } {
  const name = basename(source?.file ?? configNames[0]);
  const isFound = configNames.some((usual) => usual === name);
  return { folder: portablePath(repository, root), flags: isFound ? [] : ['--config', name] };
}
