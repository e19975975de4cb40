import { entriesOf, type Contract, type Subject } from '@mcpward/model';
import type { Settings } from '../settings';
import { matches } from './ignore';

export type Access = Pick<Settings, 'allow' | 'deny'>;

/** With `allow`, only what it matches is served. `deny` wins over it. */
export function isDenied(tool: string, { allow = ['*'], deny = [] }: Access): boolean {
  const isIn = (globs: readonly string[]): boolean => globs.some((glob) => matches(glob, tool));
  return isIn(deny) || !isIn(allow);
}

/** The tools of a contract that a guard does not serve, whatever their review says. */
export function deniedTools(contract: Contract, access: Access): Subject[] {
  return entriesOf(contract, 'tool')
    .map(({ subject }) => subject)
    .filter(({ name }) => isDenied(name, access));
}
