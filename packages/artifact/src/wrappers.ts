import { resolve } from 'node:path';
import { oneOf, parseOptions, programName, quotedWords, splitWords, type Command } from './command';
import { isInterpreter } from './interpreters';
import { findLocalBin } from './npm/installed';
import { parseNpx } from './npm/npx-call';
import { takesValueIn } from './npm/npx-options';

const isShell = oneOf('sh bash zsh dash');
const setsVariables = oneOf('env cross-env');
const runsWhatFollowsDashes = oneOf('dotenv dotenv-cli dotenvx op doppler infisical mise');

/** The command inside any wrappers, such as `cmd /c` or `env NAME=value`. */
export async function unwrap(command: Command): Promise<Command> {
  const {
    words = [],
    splice = command.splice,
    cwd = command.cwd,
  } = (await innerCommand(command)) ?? {};
  const [program, ...args] = words;
  if (program === undefined) return command;
  const [, name, value] = /^(\w+)=(.*)$/s.exec(program) ?? [];
  if (name === undefined) return unwrap({ ...command, program, args, splice, cwd });
  const env = { ...command.env, [name]: value };
  return unwrap({ ...command, program: 'env', args, env, splice, cwd });
}

interface Inner {
  words: readonly string[];
  splice: Command['splice'];
  /** Only where the wrapper changes it. */
  cwd?: string;
}

async function innerCommand(command: Command): Promise<Inner | undefined> {
  const { args, cwd } = command;
  const name = programName(command.program);
  const after = (isMark: (arg: string) => boolean): string[] =>
    args.some(isMark) ? args.slice(args.findIndex(isMark) + 1) : [];

  if (name === 'cmd') {
    const words = after((arg) => /^\/[ck]$/i.test(arg));
    return words.length === 1
      ? inLine(command, words, (word) => `"${word}"`)
      : last(command, words);
  }
  if (isShell(name)) {
    const words = after((arg) => /^-[a-z]*c$/.test(arg));
    return inLine(command, words, (word) => `'${word.replaceAll("'", `'\\''`)}'`);
  }
  if (name === 'exec') return last(command, parseOptions(args, oneOf('-a')).rest);
  if (setsVariables(name)) {
    const { rest, values } = parseOptions(args, oneOf('-u --unset -C --chdir -a --argv0 -P'));
    return { ...last(command, rest), cwd: resolve(cwd, ...values('-C', '--chdir')) };
  }
  if (runsWhatFollowsDashes(name)) {
    return last(
      command,
      after((arg) => arg === '--'),
    );
  }
  const npx = parseNpx(command);
  if (!npx && (name === 'pnpm' || name === 'yarn')) {
    const { rest: words, values } = parseOptions(args, takesValueIn(name));
    const [bin = '', ...rest] = words[0] === 'exec' ? words.slice(1) : words;
    const folder = resolve(cwd, ...values('-C', '--dir', '--cwd'));
    // A filter runs it in another package of the workspace.
    if (values('-F', '--filter').length > 0) return undefined;
    const program = isInterpreter(bin) ? bin : findLocalBin(bin, folder);
    return program === undefined
      ? undefined
      : { ...last(command, [program, ...rest]), cwd: folder };
  }

  // npx may only be fetching a tool that runs the server.
  const [first, ...rest] = npx?.words ?? [];
  if (first === undefined) return undefined;
  const { parseSpec } = await import('./npm/spec');
  const tool = programName(parseSpec(first, cwd).name);
  const isTool = [isInterpreter, setsVariables, runsWhatFollowsDashes].some((test) => test(tool));
  return isTool ? last(command, [tool, ...rest]) : undefined;
}

/** A command that is the last words of another. */
function last({ args, splice }: Command, words: readonly string[]): Inner {
  const offset = args.length + 1 - words.length;
  return { words, splice: (start, end, others) => splice(offset + start, offset + end, others) };
}

/**
 * A command that is one argument of a shell: the first of `remaining`. With pipes, lists or
 * substitutions it could run anything, and is not looked into.
 */
function inLine(
  command: Command,
  remaining: readonly string[],
  quote: (word: string) => string,
): Inner | undefined {
  const [line = ''] = remaining;
  if (/[;&|`\n]|\$\(/.test(line)) return undefined;
  return {
    words: splitWords(line),
    splice: (start, end, others) => {
      const edited = quotedWords(line).toSpliced(start, end - start, ...others.map(quote));
      return last(command, remaining).splice(0, 1, [edited.join(' ')]);
    },
  };
}
