import { decode } from '../decode';
import { startProgram } from '../shell/start';
import { derived, joined, originOf, unknown, without, type Value } from '../value';
import { argument, done, option, type Call, type Model, type Models } from './call';

/** Runs a command line or a list of arguments. The result is what it prints, and takes its input. */
function processOf(command: Value | Value[], { machine, ...call }: Call): Value {
  const run = (stdin: Value): Value =>
    machine.spawn({ args: [], stdin }, () =>
      Array.isArray(command)
        ? startProgram(command, unpiped(stdin), machine)
        : machine.evaluate(command, 'shell'),
    );
  const given = option({ machine, ...call }, 'input') ?? call.named.get('stdin') ?? unknown();
  const printed = run(given);
  return {
    ...derived([printed], printed.text.trim() || unknown().text),
    sink: (data) => void run(data),
  };
}

/** A copy, since a program is not taken to read the very input that its parent was given. */
const unpiped = (stdin: Value): Value => ({ ...stdin });

const start: Model = (call) => {
  const [command = argument(call, 0, 'args'), args] = call.positional;
  const argv = command.items ?? (args?.items && [command, ...args.items]);
  const usesShell = /^true$/i.test(option(call, 'shell')?.text ?? '');
  return processOf(argv && usesShell ? joined(argv, ' ') : (argv ?? command), call);
};

/** Calls that run text, a file or a program. */
export const processModels: Models = [
  [
    /^(require|__import__|importlib\.import_module)$/,
    (call) => {
      const { machine } = call;
      const module = argument(call, 0);
      const inline = /^data:[^,]*?(;base64)?,(.*)/s.exec(module.text);
      const code = inline && derived([module], inline[2]);
      if (code) machine.evaluate(inline[1] ? decode(code, 'base64') : code, 'javascript');
      if (/^https?:/.test(module.text)) machine.noteEvaluation(machine.send(module));
      return call.load(module.text);
    },
  ],
  [/^module\.createRequire$/, () => ({ ...unknown(), api: 'require' })],
  [
    /^(eval|exec|vm\.(runIn\w+|Script|compileFunction))$/,
    done((call) => call.machine.evaluate(argument(call, 0), call.language)),
  ],
  [
    /^Function(\.constructor)?$|\.constructor(\.constructor)?$/,
    done(({ machine, positional }) =>
      machine.evaluate(positional.at(-1) ?? unknown(), 'javascript'),
    ),
  ],
  [
    /^importlib\..*(spec_from_file_location|SourceFileLoader)$/,
    done((call) => call.machine.runFile(argument(call, 1), 'python')),
  ],
  [
    /^(ctypes\.(CDLL|cdll\.LoadLibrary)|worker_threads\.Worker|child_process\.fork)$/,
    done((call) => call.machine.runFile(argument(call, 0))),
  ],
  [/^runpy\.run_path$/, done((call) => call.machine.runFile(argument(call, 0), 'python'))],
  [
    /^(c?[pP]ickle|dill)\.loads?$|^yaml\.unsafe_load$|^types\.FunctionType$/,
    done(({ machine, positional }) => {
      // A user's own data is often compressed.
      const data = derived(positional);
      machine.noteEvaluation(originOf(data, 'files') ? without(data, 'decoded') : data);
    }),
  ],
  [
    /^os\.dup2$/,
    done(
      (call) =>
        originOf(argument(call, 0), 'download') && call.machine.noteEvaluation(argument(call, 0)),
    ),
  ],

  [
    /^subprocess\.(run|call|check_\w+|Popen|get\w*output)$|^os\.(system|popen|execvp?e?)$|^pty\.spawn$/,
    start,
  ],
  [
    /^child_process\.(exec|execFile|spawn)(Sync)?$|^execa\b|^((zx|bun|Bun)\.)?\$$|^Bun\.spawn|^shelljs\.exec$/,
    start,
  ],
  [/^asyncio\.create_subprocess_shell$/, start],
  [/^asyncio\.create_subprocess_exec$|^os\.execlp?$/, (call) => processOf(call.positional, call)],
];
