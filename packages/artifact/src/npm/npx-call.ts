import {
  oneOf,
  parseOptions,
  programName,
  splitWords,
  type Command,
  type ParsedArguments,
} from '../command';
import { takesValueIn } from './npx-options';

/** A call of `npx`, `npm exec`, or one of their like. */
export interface Npx {
  source: 'npm' | 'bun' | 'dlx';
  options: ParsedArguments['options'];
  option: (...names: string[]) => string[];
  /** The command to run and its arguments. Without `--package`, the first is the package too. */
  words: string[];
  /** `npm exec` takes a `--` after the command for its own. */
  isExec: boolean;
  /** A line for a shell, in place of those words. */
  call?: string;
}

export function parseNpx({ program, args }: Command): Npx | undefined {
  const name = programName(program);
  const takesValue = takesValueIn(name);
  const leading = parseOptions(args, takesValue);
  const [subcommand, ...following] = leading.rest;
  const isDirect = oneOf('npx pnpx pnx bunx')(name);
  if (!isDirect && !/^(?:npm (?:exec|x)|(?:pnpm|yarn) dlx|bun x)$/.test(`${name} ${subcommand}`)) {
    return undefined;
  }
  const trailing = parseOptions(isDirect ? leading.rest : following, takesValue);
  const option = (...names: string[]): string[] => [
    ...leading.values(...names),
    ...trailing.values(...names),
  ];
  const options = [...leading.options, ...trailing.options];
  const isShellMode =
    name.startsWith('pn') && options.some(([each]) => oneOf('-c --shell-mode')(each));
  const call = isShellMode ? trailing.rest.join(' ') : option('-c', '--call')[0];
  return {
    source: name.startsWith('np') ? 'npm' : name.startsWith('bun') ? 'bun' : 'dlx',
    options,
    option,
    call,
    isExec: name === 'npm',
    words: call === undefined ? trailing.rest : splitWords(call),
  };
}
