import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@mcpward/model';
import { launchers } from './form';
import { guardCallIn } from './unwrapping';
import { whyUnguarded } from './why-unguarded';
import type { GuardWords } from './wrapping';

const flagsWithValue = ['--config', '--lockfile', '--log', '--record', '--interval'];

/**
 * How an entry that has a guard should call it after a `wrap` with no flags, or `undefined` to leave it.
 * It keeps its own flags but for `--observe`, so that wrapping a new server weakens no other.
 */
export function withOwnFlags(entry: JsonObject, guard: GuardWords): GuardWords | undefined {
  const { words = [], launcher } = guardCallIn(entry) ?? {};
  const isUsual = Object.values(launchers).some((one) => isDeepStrictEqual(one, launcher));
  if (!isUsual && !whyUnguarded(entry)) return undefined;
  const own = words.flatMap((word, index) => {
    if (flagsWithValue.includes(word)) return words.slice(index, index + 2);
    return word === '--strict' ? word : [];
  });
  const [program, ...rest] = guard;
  return [program, ...rest.slice(0, rest.indexOf('--from') + 2), ...own];
}
