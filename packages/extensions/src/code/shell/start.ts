import { posix } from 'node:path';
import type { Language } from '../act';
import { languageOf, languageOfProgram } from '../language';
import type { Machine } from '../machine';
import { derived, isBlank, joined, literal, unknown, without, type Value } from '../value';
import { make } from './make';
import { networkPrograms } from './network';
import { readOptions } from './options';
import type { Invocation, Program } from './program';
import { systemPrograms } from './system';
import { textPrograms } from './text';
import { unknownProgram } from './unknown';

const programs = new Map<string, Program>(
  Object.entries({ ...networkPrograms, ...textPrograms, ...systemPrograms, make }).flatMap(
    ([names, program]) => names.split(' ').map((name) => [name, program] as const),
  ),
);

/** Follows the start of a program, and prints what it prints. */
export function startProgram(argv: readonly Value[], stdin: Value, machine: Machine): void {
  const [command, ...args] = argv;
  if (!command) return;
  const name = posix.basename(command.text).replace(/\.exe$/i, '');
  machine.step(undefined, argv.length);
  machine.note({ kind: 'start', program: name, args: args.map(({ text }) => text) });
  if (command.origins.length > 0 && !command.text.includes('/')) machine.noteEvaluation(command);

  const start = (inner: Value[], input = unknown()): Value =>
    machine.capture(() => startProgram(inner, input, machine));
  const invocation = { name, args, stdin, machine, start };
  const printed =
    runOwnFile(command, invocation) ?? (programs.get(name) ?? interpreterOrOther)(invocation);
  if (printed) machine.print(derived([printed], printed.text));
}

function runOwnFile(file: Value, { args, stdin, machine }: Invocation): Value | undefined {
  if (!/[/.]/.test(file.text)) return undefined;
  const outcome = { isKnown: false };
  const printed = machine.spawn({ args, stdin }, () => (outcome.isKnown = machine.runFile(file)));
  return outcome.isKnown ? printed : undefined;
}

function interpreterOrOther(invocation: Invocation): Value | undefined {
  const { name, args, stdin } = invocation;
  const language = languageOfProgram(name);
  if (language) return interpret(language, invocation);
  if (name === 'cmd') return invocation.start([literal('pwsh'), ...args.slice(1)], stdin);

  // A program that could not be worked out, and is given a script, is that script's interpreter.
  const at = isBlank(literal(name)) ? args.findIndex(({ text }) => languageOf(text, '')) : -1;
  const script = args[at];
  const printed = script && runOwnFile(script, { ...invocation, args: args.slice(at + 1) });
  return printed ?? unknownProgram(invocation);
}

function interpret(language: Language, { name, args, stdin, machine, start }: Invocation): Value {
  if (language === 'powershell') {
    const script = args.find(({ text }) => /\.ps1$/i.test(text));
    return machine.spawn({ args, stdin }, () =>
      script
        ? machine.runFile(script, language)
        : machine.evaluate(args.length > 0 ? joined(args, ' ') : stdin, language),
    );
  }

  const inline = language === 'shell' || language === 'python' ? '-c' : '-e -p --eval --print';
  const own = language === 'shell' ? '-o -O' : '-m -M -W -X -r --require --import';
  const { operands, values, has } = readOptions(args, `${inline} ${own}`, true);
  if (/^(bun|deno)$/.test(name) && operands[0]?.text === 'run')
    return start([literal(name), ...args.filter((arg) => arg !== operands[0])], stdin);
  const [code] = values(name === 'php' ? '-r' : inline);
  const [module] = language === 'python' ? values('-m') : [];
  if (module?.text === 'pip') return start([module, ...operands], stdin);
  if (has('--version -V --help') || (language === 'shell' && has('-n'))) return unknown();
  if (code) {
    const given = language === 'shell' ? operands.slice(1) : operands;
    return machine.spawn({ args: given, stdin }, () => machine.evaluate(code, language));
  }

  const script = module ? literal(`${module.text.replaceAll('.', '/')}.py`) : operands.shift();
  const readsStdin =
    !script || /^(-|\/dev\/stdin)$/.test(script.text) || (language === 'shell' && has('-s'));
  if (readsStdin)
    return machine.spawn({ args: operands, stdin: unknown() }, () =>
      machine.evaluate(stdin, language),
    );
  return machine.spawn({ args: operands, stdin }, () => {
    for (const preloaded of values('-r --require --import')) machine.runFile(preloaded, language);
    if (/^https?:/.test(script.text)) machine.noteEvaluation(machine.send(script));
    else if (!machine.runFile(script, language))
      machine.print(without(derived([stdin, ...operands]), 'key'));
  });
}
