import { isObject, type JsonObject } from '@mcpward/model';
import { clients } from '../clients';
import { launchers, ownPathIn } from './form';
import { guardCallIn, unwrapped } from './unwrapping';

/** As deep as any client keeps an entry. */
const deepest = 3;
const logInProject = /^(?:\.?\w[\w.-]*\/)*\w[\w.-]*\.(?:jsonl|log)$/;

/**
 * A client's config as it was before `wrap`, since a guard gives an entry no new power. One that is
 * started in another way, or told to read or write another file, may, and so stays as it is.
 */
export function withoutGuards(data: unknown, path: string, name = '', depth = 0): unknown {
  if (!isObject(data) || depth > deepest) return data;
  if (isPlainGuard(data, path, name)) return unwrapped(data);
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, withoutGuards(value, path, key, depth + 1)]),
  );
}

function isPlainGuard(entry: JsonObject, path: string, name: string): boolean {
  const { from, words = [] } = guardCallIn(entry) ?? {};
  if (from === undefined) return false;
  const file = ownPathIn(from);
  const isOwnFile =
    clients.some(({ projectFiles }) => projectFiles.includes(file)) &&
    (`/${file}`.endsWith(`/${path}`) || path.endsWith(`/${file}`));
  const start = Object.values(launchers)
    .map((launcher) => [...launcher, 'guard', name, '--from', from])
    .find((expected) => expected.every((word, index) => words[index] === word));
  return isOwnFile && start !== undefined && arePlain(words.slice(start.length));
}

function arePlain([flag, ...rest]: readonly string[]): boolean {
  if (flag === undefined) return true;
  if (flag === '--strict' || flag === '--observe') return arePlain(rest);
  const isPlain = ['--log', '--record'].includes(flag)
    ? logInProject.test(rest[0] ?? '')
    : ['--was', '--url', '--interval'].includes(flag);
  return isPlain && arePlain(rest.slice(1));
}
