import { isBuiltin } from 'node:module';
import type { SignKind } from '@mcpward/model/internal';

function table(rows: Partial<Record<SignKind, string>>): Map<string, SignKind> {
  return new Map(
    Object.entries(rows).flatMap(([kind, names]) =>
      names.split(/\s+/).map((name) => [name, kind as SignKind] as const),
    ),
  );
}

/** Libraries are here too, since most trees already hold one that any package can load. */
const modules = table({
  process:
    'child_process cluster worker_threads cross-spawn execa nano-spawn node-pty shelljs tinyexec zx',
  eval: 'vm inspector repl',
  network: `dgram dns http http2 https net tls
    axios cross-fetch got ky needle node-fetch nodemailer request superagent undici ws`,
});

const calls = table({
  process: 'process.execve process.binding Bun.spawn Bun.spawnSync Deno.Command',
  eval: 'eval Function',
  load: 'process.dlopen WebAssembly.instantiate WebAssembly.Instance',
  network: 'fetch EventSource WebSocket XMLHttpRequest',
});

/** Methods whose name says enough, for where a bundler has hidden whose they are. */
const methods = table({
  process: 'execFile execFileSync execSync spawnSync',
  eval: 'runInContext runInNewContext runInThisContext',
});

/** Deeper members, such as `parentPort.postMessage`, and the rest of a module's exports. */
const startsNothing = /\..*\.|^worker_threads\.(?!Worker$)|^cluster\.(?!fork$)/;

const loaders = new Set([
  'require',
  'module.require',
  'module._load',
  'module.Module._load',
  'module.constructor._load',
  'module.parent.require',
  'require.main.require',
  'process.mainModule.require',
  'process.getBuiltinModule',
]);

export const globalObjects = new Set(['globalThis', 'global', 'self', 'window']);

const watchedGlobals = new Set([
  ...globalObjects,
  ...[...calls.keys(), ...loaders].map(rootOf),
  ...'Buffer Reflect String TextDecoder URL Uint8Array atob decodeURI decodeURIComponent unescape'.split(
    ' ',
  ),
]);

function rootOf(path: string): string {
  const dot = path.indexOf('.');
  return dot < 0 ? path : path.slice(0, dot);
}

export function isWatchedGlobal(name: string): boolean {
  return watchedGlobals.has(name);
}

/** The name of the module that a specifier loads, if it is built in or one of the table's. */
export function moduleNamed(specifier: string): string | undefined {
  const [name = ''] = specifier.replace(/^node:/, '').split('/', 1);
  return isBuiltin(name) || modules.has(name) ? name : undefined;
}

export function kindOfModule(name: string): SignKind | undefined {
  return modules.get(name);
}

/** What a call of the global or the module's member at `path` is a sign of. */
export function kindOfCall(path: string): SignKind | undefined {
  if (/^module\.(.*\.)?_compile$/.test(path)) return 'eval';
  const kind = modules.get(rootOf(path));
  return calls.get(path) ?? (kind === 'process' && startsNothing.test(path) ? undefined : kind);
}

export function kindOfMethod(name: string): SignKind | undefined {
  return methods.get(name);
}

export function isLoader(path: string): boolean {
  return loaders.has(path);
}
