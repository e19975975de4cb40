import { oneOf, parseOptions, programName, splitWords, type Command } from './command';
import { findLocalBin } from './npm/installed';
import { parseNpx } from './npm/npx-call';

/** Programs that run a script. The script is then the server, not they. */
export const isInterpreter = oneOf('node nodejs tsx ts-node vite-node jiti bun deno');

const isShell = oneOf('sh bash zsh dash');
const setsVariables = oneOf('env cross-env');
const runsWhatFollowsDashes = oneOf('dotenv dotenv-cli dotenvx op doppler infisical mise');

/** The command inside any wrappers, such as `cmd /c` or `env NAME=value`. */
export async function unwrap(command: Command): Promise<Command> {
  const [program, ...args] = (await innerWords(command)) ?? [];
  if (program === undefined) return command;
  const [, name, value] = /^(\w+)=(.*)$/s.exec(program) ?? [];
  if (name === undefined) return unwrap({ ...command, program, args });
  return unwrap({ ...command, program: 'env', args, env: { ...command.env, [name]: value } });
}

async function innerWords(command: Command): Promise<readonly string[] | undefined> {
  const { args, cwd } = command;
  const name = programName(command.program);
  const after = (isMark: (arg: string) => boolean): string[] =>
    args.some(isMark) ? args.slice(args.findIndex(isMark) + 1) : [];

  if (name === 'cmd') {
    const words = after((arg) => /^\/[ck]$/i.test(arg));
    return words.length === 1 ? plainWords(words[0]) : words;
  }
  if (isShell(name)) return plainWords(after((arg) => /^-[a-z]*c$/.test(arg))[0]);
  if (name === 'exec') return args;
  if (setsVariables(name)) return parseOptions(args, oneOf('-u --unset')).rest;
  if (runsWhatFollowsDashes(name)) return after((arg) => arg === '--');
  const npx = parseNpx(command);
  if (!npx && (name === 'pnpm' || name === 'yarn')) {
    const [bin = '', ...rest] = args[0] === 'exec' ? args.slice(1) : args;
    const program = isInterpreter(bin) ? bin : findLocalBin(bin, cwd);
    return program === undefined ? undefined : [program, ...rest];
  }

  // npx may only be fetching a tool that runs the server.
  const [first, ...rest] = npx?.words ?? [];
  if (first === undefined) return undefined;
  const { parseSpec } = await import('./npm/spec');
  const tool = programName(parseSpec(first, cwd).name);
  const isTool = [isInterpreter, setsVariables, runsWhatFollowsDashes].some((test) => test(tool));
  return isTool ? [tool, ...rest] : undefined;
}

/** A shell command with pipes, lists or substitutions gives no words: it could run anything. */
function plainWords(line = ''): string[] {
  return /[;&|`\n]|\$\(/.test(line) ? [] : splitWords(line);
}
