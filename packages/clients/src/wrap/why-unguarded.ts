import { isDeepStrictEqual } from 'node:util';
import { programName } from '@mcpward/artifact';
import type { JsonObject } from '@mcpward/model';
import { launchers } from './form';
import { guardCallIn } from './unwrapping';

const runners = /^(?:node|npx|npm|pnpm|pnpx|yarn|bun|bunx|exec|dlx|x|cmd)$/;
const harmlessFlags = /^(?:-y|--yes|--no|--no-install|--offline|--|\/c)$/i;
const fetchers = /^(?:npx|npm|pnpx|bunx|dlx|x)$/;

/** Why a client that starts this entry is not protected, as a sentence without its full stop. */
export function whyUnguarded(entry: JsonObject): string | undefined {
  const call = guardCallIn(entry);
  if (!call) return 'Its client uses it with no guard';
  const before = (isDeepStrictEqual(call.launcher, launchers.inProject) ? [] : call.launcher)
    .slice(0, -1)
    .filter((word) => !harmlessFlags.test(word))
    .map(programName);
  const own = call.launcher.at(-1) ?? '';
  if (/^mcpward(?:@|$)/.test(own) && before.some((word) => fetchers.test(word)))
    return 'Its entry may fetch the npm package mcpward, which is another project than @mcpward/cli';
  if (!before.every((word) => runners.test(word)))
    return 'Its entry starts another program, which may or may not start the guard';
  return call.observes ? 'Its guard has --observe and withholds nothing' : undefined;
}
