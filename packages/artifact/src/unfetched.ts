// Launchers whose code is neither fetched nor pinned. All that is told of them is whether it floats.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ancestorsOf, kindOf, oneOf, parseOptions, type Command } from './command';
import { normalizeEndpoint } from './endpoint';
import { parseInterpreter } from './interpreters';
import type { Floating } from './reference';

const exactVersion = /^v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;

const takesGoValue = oneOf(`
  -C -p -exec -asmflags -buildmode -compiler -covermode -coverpkg -gccgoflags -gcflags -installsuffix
  -ldflags -mod -modfile -overlay -pgo -pkgdir -tags -toolexec`);

/** For `go run module@query`. Without a query, the project's `go.mod` decides. */
export function floatingGo({ args }: Command): Floating | undefined {
  const takesValue = (option: string): boolean => takesGoValue(option.replace(/^--/, '-'));
  const [subcommand, ...following] = parseOptions(args, takesValue).rest;
  const [written = ''] = parseOptions(following, takesValue).rest;
  const [path = '', query] = written.split('@');
  if (subcommand !== 'run' || query === undefined || /^[./]/.test(path)) return undefined;
  if (exactVersion.test(query) || /^[\da-f]{7,40}$/.test(query)) return undefined;
  return { written, pinnedForm: () => `${path}@VERSION` };
}

/** For `deno run` of an `npm:` or `jsr:` package, or of an address. */
export function floatingDeno(command: Command): Floating | undefined {
  const { rest, options } = parseInterpreter(command);
  const [script = ''] = rest;
  if (/^https?:\/\//.test(script)) {
    if (/@v?\d+\.\d+\.\d+|\/v?\d+\.\d+\.\d+\/|\b[\da-f]{40}\b/.test(script)) return undefined;
    return {
      written: normalizeEndpoint(script),
      pinnedForm: () => 'an address with a version or a commit',
    };
  }
  // For `deno x`, a bare name is that of an npm package.
  const isBare = command.args[0] === 'x' && /^[@\w][^:]*$/.test(script);
  const written = isBare ? `npm:${script}` : script;
  const [, name, version = '', path = ''] =
    /^((?:npm|jsr):\/?(?:@[^/]+\/)?[^/@]+)(?:@([^/]*))?(\/.*)?$/s.exec(written) ?? [];
  if (name === undefined || exactVersion.test(version)) return undefined;
  const usesLock = !options.some(([option]) => option === '--no-lock');
  if (usesLock && isLocked(`${name}@${version || '*'}`, command.cwd)) return undefined;
  return { written, pinnedForm: () => `${name}@VERSION${path}` };
}

function isLocked(specifier: string, cwd: string): boolean {
  const lock = ancestorsOf(cwd)
    .map((folder) => join(folder, 'deno.lock'))
    .find((file) => kindOf(file) === 'file');
  return lock !== undefined && readFileSync(lock, 'utf8').includes(`"${specifier}":`);
}
