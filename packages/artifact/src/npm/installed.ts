import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ancestorsOf, kindOf, type Command } from '../command';
import { holds, realPath } from '../real-path';
import type { Reference } from '../reference';
import { obtainLocal } from './local';

/** A package that is installed already. One that holds the project is the project, and has none. */
export function installedReference(
  folder: string | undefined,
  command: Command,
): Reference | undefined {
  if (folder === undefined || holds(folder, command.root)) return undefined;
  return {
    obtain: ({ pinned }) => obtainLocal(realPath(folder), command, pinned),
  };
}

/** A linked package, such as a workspace, really lies outside `node_modules`, and so has no owner. */
export function owningPackage(file: string): string | undefined {
  return ancestorsOf(realPath(shimTarget(file) ?? file)).find((folder) => {
    const parent = basename(dirname(folder)).startsWith('@') ? dirname(folder) : folder;
    return basename(dirname(parent)) === 'node_modules' && kindOf(join(folder, 'package.json'));
  });
}

export function findLocalBin(name: string, cwd: string): string | undefined {
  return ancestorsOf(cwd)
    .map((folder) => join(folder, 'node_modules', '.bin', name))
    .find((file) => kindOf(file) === 'file');
}

/** pnpm, and npm on Windows, link a bin by a short script that runs it. */
function shimTarget(file: string): string | undefined {
  try {
    if (statSync(file).size > 2 ** 14) return undefined;
    const call = /"(?:\$basedir|%~?dp0%?)[\\/]([^"]+)"\s+(?:"\$@"|%\*)/;
    const target = call.exec(readFileSync(file, 'utf8'))?.[1];
    return target && resolve(dirname(realPath(file)), target.replaceAll('\\', '/'));
  } catch {
    return undefined;
  }
}
