import { resolve } from 'node:path';
import {
  findProgram,
  oneOf,
  parseOptions,
  programName,
  type Command,
  type CommandLine,
  type Environment,
} from './command';
import { imageReference } from './image';
import { installedReference, owningPackage } from './npm/installed';
import { parseNpx } from './npm/npx-call';
import { pythonReference } from './python/reference';
import type { Reference } from './reference';
import { isInterpreter, unwrap } from './wrappers';

const takesInterpreterValue = oneOf(`
  -r --require --import --loader --experimental-loader -C --conditions --env-file --title
  --env-file-if-exists --disable-warning -e --eval -p --print --tsconfig -P --project`);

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
  if (isPackageManager(name)) return undefined;
  const file = isInterpreter(name) ? scriptOf(command) : findProgram(command.program, command);
  return file === undefined ? undefined : installedReference(owningPackage(file), command);
}

function scriptOf({ args, cwd }: Command): string | undefined {
  const { rest } = parseOptions(args[0] === 'run' ? args.slice(1) : args, takesInterpreterValue);
  return rest[0] === undefined ? undefined : resolve(cwd, rest[0]);
}
