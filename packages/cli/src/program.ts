import { withoutCredentials } from '@mcpward/secrets';
import { Command, CommanderError, Option } from 'commander';
import * as actions from './actions';
import { protectFiles } from './files/protect';
import {
  globalFlags,
  guarding,
  launch,
  lockfile,
  manyServers,
  oneServer,
  onTheLine,
  repeatable,
  sandbox,
  urlOnTheLine,
} from './flags';
import { version } from './version';

interface CommandSpec {
  usage: string;
  summary: string;
  flags: Option[];
  examples: string[];
  action: actions.Action;
}

const commands: readonly CommandSpec[] = [
  {
    usage: 'init',
    summary: "write a config, offering the project's servers and extensions",
    flags: [
      new Option('--ci <service>', 'also write a workflow').choices(['github', 'gitlab']),
      ...oneServer(),
    ],
    examples: ['init', 'init --ci github', 'init -- node server.js'],
    action: actions.init,
  },
  {
    usage: 'baseline',
    summary: 'pin servers and extensions; a failing change needs a review',
    flags: [
      repeatable('--accept <reviewId>', 'accept the changes that diff showed under this id'),
      launch(),
      sandbox(),
      ...manyServers(),
      lockfile(),
    ],
    examples: [
      'baseline',
      'baseline -- node server.js',
      'baseline --accept <reviewId> --accept <another>',
    ],
    action: actions.baseline,
  },
  {
    usage: 'diff [old] [new]',
    summary: 'compare what is live with the lockfile, or one file with another',
    flags: [
      new Option('--base <git-ref>', 'compare the lockfile with the one at this ref, offline'),
      launch(),
      sandbox(),
      ...manyServers(),
      lockfile(),
    ],
    examples: [
      'diff',
      'diff --url https://example.com/mcp',
      'diff old.json new.json',
      'diff --base origin/main -r markdown',
    ],
    action: actions.diff,
  },
  {
    usage: 'changelog [old] [new]',
    summary: 'write release notes, with the semver bump that the changes need',
    flags: [
      new Option('--base <git-ref>', 'compare the lockfile with the one at this ref, offline'),
      ...manyServers(),
      lockfile(),
      launch(),
    ],
    examples: ['changelog', 'changelog --base v1.2.0', 'changelog old.json new.json --json'],
    action: actions.changelog,
  },
  {
    usage: 'run',
    summary: 'run every check',
    flags: [
      new Option('--grep <pattern>', 'run only the suite cases whose name matches'),
      new Option('--update-golden', 'write the golden files of suite cases'),
      launch(),
      sandbox(),
      ...manyServers(),
      lockfile(),
    ],
    examples: ['run', 'run -- python server.py', 'run -r console -r sarif=mcpward.sarif'],
    action: actions.run,
  },
  {
    usage: 'scan [files...]',
    summary: 'check contracts, plugins and skills for attacks and faults; calls no tool',
    flags: [
      new Option('--installed', "scan the servers and extensions of this user's clients"),
      new Option('--launch', 'start the servers of client configs unasked, and refused code'),
      sandbox(),
      ...manyServers(),
    ],
    examples: [
      'scan',
      'scan tools.json mcpward.lock.json',
      'scan .mcp.json --launch',
      'scan ./a-plugin',
      'scan --installed',
    ],
    action: actions.scan,
  },
  {
    usage: 'inspect',
    summary: 'show what a server offers',
    flags: [launch(), sandbox(), ...oneServer()],
    examples: ['inspect -- node server.js', 'inspect --server files --json > contract.json'],
    action: actions.inspect,
  },
  {
    usage: 'call <tool> [json]',
    summary: 'call one tool',
    flags: [launch(), sandbox(), ...oneServer()],
    examples: [`call read_text_file '{"path": "notes.txt"}' --server files`],
    action: actions.call,
  },
  {
    usage: 'login [server]',
    summary: 'sign in to a hosted server, in a browser',
    flags: [
      new Option('--no-browser', 'only print the address to open'),
      new Option('--scope <scopes>', 'the scopes to ask for, separated by spaces'),
      new Option('--print-token', 'print a refresh token for CI, and store nothing'),
      ...urlOnTheLine(),
    ],
    examples: ['login crm', 'login --url https://example.com/mcp', 'login crm --print-token'],
    action: actions.login,
  },
  {
    usage: 'logout [server]',
    summary: 'delete and revoke the tokens of a sign-in',
    flags: urlOnTheLine(),
    examples: ['logout crm'],
    action: actions.logout,
  },
  {
    usage: 'explain [id]',
    summary: "show a rule's help, or list the rules",
    flags: [],
    examples: ['explain security/hidden-unicode', 'explain drift'],
    action: actions.explain,
  },
  {
    usage: 'guard [server]',
    summary: 'stand between a client and a server, and serve only what is pinned',
    flags: [
      ...guarding(),
      new Option('--print-config', "print the entry for a client's config"),
      new Option('--from <file>', 'the client config that holds this line, as `wrap` writes it'),
      new Option(
        '--dir <folder>',
        "where -- COMMAND starts; paths then start from the project's folder",
      ),
      // Only `unwrap` reads this.
      new Option('--was <keys>').hideHelp(),
      ...onTheLine(),
      lockfile(),
    ],
    examples: [
      'guard files --print-config',
      'guard files --record calls.jsonl',
      'guard -- node server.js',
    ],
    action: actions.guard,
  },
  {
    usage: 'wrap [files...]',
    summary: "put the guard in front of the servers in the project's client configs",
    flags: [...guarding(), lockfile()],
    examples: ['wrap', 'wrap .mcp.json --log .mcpward/guard.jsonl'],
    action: actions.wrap,
  },
  {
    usage: 'unwrap [files...]',
    summary: 'take the guard out of client configs again',
    flags: [],
    examples: ['unwrap', 'unwrap .cursor/mcp.json'],
    action: actions.unwrap,
  },
  {
    usage: 'calls <golden> <actual>',
    summary: 'compare two recordings of calls',
    flags: [new Option('--exact', 'compare argument values too')],
    examples: ['calls before.jsonl after.jsonl'],
    action: actions.calls,
  },
  {
    usage: 'completion <shell>',
    summary: 'print the completion script for bash, zsh or fish',
    flags: [],
    examples: [
      'completion bash >> ~/.bashrc',
      'completion zsh >> ~/.zshrc',
      'completion fish > ~/.config/fish/completions/mcpward.fish',
    ],
    action: actions.completion,
  },
];

const firstSteps = ['init', 'baseline -- node server.js', 'diff -- node server.js', 'run'];
const exitCodes =
  'Exit codes: 0 nothing failed, 1 something failed, 2 not everything could be checked.';

/** Parses a command line, runs its command, and gives the exit code. */
export async function runProgram(words: readonly string[]): Promise<number> {
  const divider = words.includes('--') ? words.indexOf('--') : words.length;
  let exitCode = 0;
  try {
    const program = createProgram(words.slice(divider + 1), (code) => (exitCode = code));
    await program.parseAsync(words.slice(0, divider), { from: 'user' });
    return exitCode;
  } catch (error) {
    // Commander has already printed the help, the version or the mistake.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    throw error;
  }
}

/** The commands and their flags. `serverCommand` is what followed `--`. */
export function createProgram(
  serverCommand: readonly string[],
  onExit: (code: number) => void,
): Command {
  const program = new Command('mcpward')
    .description('A lockfile and CI gate for the MCP servers, plugins and skills of an AI agent.')
    .version(version)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(withoutCredentials(text)) })
    .showHelpAfterError('Add --help for usage and examples.')
    .exitOverride()
    .addHelpText('after', `${listExamples(firstSteps)}\n\n${exitCodes}`);
  for (const flag of globalFlags()) program.addOption(flag);

  for (const { usage, summary, flags, examples, action } of commands) {
    const command = program.command(usage).description(summary);
    for (const flag of flags) command.addOption(flag);
    command.addHelpText('after', listExamples(examples)).action(async () => {
      const given = { ...command.optsWithGlobals<actions.Flags>(), command: serverCommand };
      await protectFiles(command.name(), given, command.args);
      onExit(await action(given, command.args, program));
    });
  }
  return program;
}

function listExamples(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  mcpward ${example}`).join('\n')}`;
}
