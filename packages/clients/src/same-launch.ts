import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expandKnown } from '@mcpward/secrets/variables';
import type { LaunchSettings } from './launch-settings';

interface Launch {
  settings: LaunchSettings;
  variables?: Record<string, string>;
}

/** Whether two entries start the same thing, however each client spells its paths. */
export function isSameLaunch(one: Launch, other: Launch): boolean {
  return isDeepStrictEqual(plainForm(one), plainForm(other));
}

function plainForm({ settings: { clientEnv, ...settings }, variables = {} }: Launch): unknown {
  const { command, args = [], env = {}, cwd = '.' } = settings;
  if (command === undefined) return settings;
  const expand = (text: string): string => expandKnown(text, variables);
  const plain = (written: string): string => {
    const [, flag = '', word = ''] = /^(-[\w-]+=)?(.*)$/s.exec(expand(written)) ?? [];
    const path = resolve(expand(cwd), word);
    // A bare word may name a package or a program, even beside a folder of that name.
    return flag + (/[\\/.]/.test(word) && existsSync(path) ? realpathSync(path) : word);
  };
  return {
    ...settings,
    command: plain(command),
    args: args.map(plain),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, plain(value)])),
    cwd: plain(cwd),
  };
}
