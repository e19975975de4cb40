import { resolve } from 'node:path';
import { findProgram, oneOf, programName, type Command, type CommandLine } from './command';
import type { Environment } from './environment';
import { imageReference } from './image';
import { isInterpreter, parseInterpreter } from './interpreters';
import { installedReference, owningPackage } from './npm/installed';
import { parseNpx } from './npm/npx-call';
import { pythonReference } from './python/reference';
import type { Reference } from './reference';
import { floatingDeno, floatingGo } from './unfetched';
import { unwrap } from './wrappers';

/** They are npm packages themselves, but what they run is a script of the project. */
const isPackageManager = oneOf('npm pnpm yarn corepack');

/** The package or image that a command runs, if it names one. A first-party script names none. */
export async function referenceOf(
  { command: program, args = [], cwd }: CommandLine,
  env: Environment,
  root: string,
): Promise<Reference | undefined> {
  const splice: Command['splice'] = (start, end, words) => {
    const [first = program, ...rest] = [program, ...args].toSpliced(start, end - start, ...words);
    return { command: first, args: rest };
  };
  const command = await unwrap({ program, args, cwd: resolve(cwd ?? root), env, root, splice });
  const name = programName(command.program);
  const npx = parseNpx(command);
  // npm's parser of specs is large, and most commands need none.
  if (npx) return (await import('./npm/npx')).npxReference(npx, command);
  if (name === 'docker' || name === 'podman') return imageReference(command);
  if (name === 'uvx' || name === 'uv' || name === 'pipx') return pythonReference(command);
  if (name === 'go') return { floating: floatingGo(command) };
  const floating = name === 'deno' ? floatingDeno(command) : undefined;
  if (floating) return { floating };
  if (isPackageManager(name)) return undefined;
  const file = isInterpreter(name) ? scriptOf(command) : findProgram(command.program, command);
  return file === undefined ? undefined : installedReference(owningPackage(file), command);
}

function scriptOf(command: Command): string | undefined {
  const { rest, values } = parseInterpreter(command);
  return rest[0] === undefined ? undefined : resolve(command.cwd, ...values('--cwd'), rest[0]);
}
