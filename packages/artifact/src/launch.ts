import type { Identity, Launch } from '@mcpward/model';
import type { CommandLine, Environment } from './command';
import { referenceOf } from './launchers';

/** The fact `launch`: what a server's command asks for, given the code that it was found to run. */
export async function collectLaunch(
  target: (CommandLine & { env?: Environment }) | { url: string },
  { artifact }: Identity,
): Promise<Launch> {
  if ('url' in target || !artifact) return {};
  const env = { ...process.env, ...target.env };
  const { floating } = (await referenceOf(target, env, target.cwd ?? '.')) ?? {};
  return {
    floating: floating && { written: floating.written, pinned: floating.pinnedForm(artifact) },
  };
}
