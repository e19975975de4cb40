import { posix } from 'node:path';
import {
  forEachChild,
  parse,
  type Assignment,
  type Command,
  type ParameterExpansionPart,
  type ParsedScript,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { revealed, spellsInEscapes } from '../decode';
import { OWN, type Interpreter, type Machine, type Unit } from '../machine';
import {
  derived,
  either,
  from,
  isBlank,
  isKnown,
  joined,
  list,
  literal,
  unknown,
  UNKNOWN,
  type Value,
} from '../value';
import { readOptions } from './options';
import { startProgram } from './start';

const MAX_TURNS = 24;
const MAX_WORDS = 512;

interface ShellFunction {
  body: SyntaxNode;
  unit: Unit;
  calls: number;
  isRunning: boolean;
}

export const interpretShell: Interpreter = (unit, machine) => {
  const shell = new Shell(machine);
  shell.script(parse(unit.text), machine.process.stdin);
  shell.callTheUncalled();
  return undefined;
};

/** Takes every branch once, and keeps what each variable may hold. */
class Shell {
  private readonly variables = new Map<string, Value>();
  private readonly functions = new Map<string, ShellFunction>();
  private args: Value[];
  private branches = 0;
  private hasFifo = false;
  /** Positions in an escaped backtick span are not positions in the file. */
  private isDisplaced = false;

  constructor(private readonly machine: Machine) {
    this.args = machine.process.args;
  }

  script(script: ParsedScript, stdin: Value): void {
    const outer = this.isDisplaced;
    this.isDisplaced ||= script.source !== undefined;
    for (const { message, pos } of script.errors ?? []) {
      if (/depth|nest/i.test(message)) this.machine.note({ kind: 'unread', why: 'nesting' });
      else this.machine.noteFlaw(pos);
    }
    for (const statement of script.commands) this.run(statement, stdin);
    this.isDisplaced = outer;
  }

  /** A function may be called in a way that was not followed, as by `trap` or a table. */
  callTheUncalled(): void {
    for (const definition of this.functions.values())
      if (definition.calls === 0) this.call(definition, [unknown()], unknown());
  }

  private run(node: SyntaxNode, stdin: Value): void {
    const { machine } = this;
    const children = (): void => forEachChild(node, (child) => this.run(child, stdin));
    if (node.type === 'Command')
      this.redirected(node.redirects, stdin, (input) => this.command(node, input));
    else if (node.type === 'Redirected')
      this.redirected(node.redirects, stdin, (input) => this.run(node.command, input));
    else if (node.type === 'Pipeline') this.pipeline(node.commands, stdin);
    else if (node.type === 'Word') machine.consult(this.word(node));
    else if (node.type === 'Function')
      this.functions.set(node.name.value, {
        body: node.body,
        unit: machine.unit,
        calls: 0,
        isRunning: false,
      });
    else if (node.type === 'Subshell') machine.print(machine.spawn(machine.process, children));
    else if (node.type === 'For') {
      const values = node.wordlist?.flatMap((word) => this.words(word)) ?? this.args;
      const fits = values.length <= MAX_TURNS && values.length > 0 && !machine.isTired;
      for (const value of fits ? values : [derived(values)]) {
        this.variables.set(node.name.value, value);
        this.run(node.body, stdin);
        if (machine.isTired) break;
      }
    } else {
      const isBranch = Number(['If', 'Case', 'AndOr'].includes(node.type));
      this.branches += isBranch;
      children();
      this.branches -= isBranch;
    }
  }

  private pipeline(commands: readonly SyntaxNode[], stdin: Value): void {
    // Through a named pipe, the end of a pipeline feeds its start.
    const turns = this.hasFifo && !this.machine.isTired ? 2 : 1;
    for (let turn = 0; turn < turns; turn++) {
      let data = stdin;
      for (const command of commands) {
        const input = data;
        data = this.machine.capture(() => this.run(command, input));
      }
      this.machine.print(data);
    }
  }

  private redirected(
    redirects: readonly Redirection[],
    stdin: Value,
    work: (stdin: Value) => void,
  ): void {
    const { machine } = this;
    let input = stdin;
    const outputs: ((data: Value) => void)[] = [];
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        const { parts, text } = redirect.body;
        input = parts ? this.parts(parts) : machine.quoted(text);
        continue;
      }
      const target = redirect.target ? this.word(redirect.target) : unknown();
      const descriptor =
        redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : undefined;
      this.stepTo(redirect);
      const connection = this.connectionAt(target);
      if (connection?.sink) {
        this.variables.set(`&${descriptor ?? 1}`, connection);
        if (!/^<&?$/.test(redirect.operator)) outputs.push(connection.sink);
        // `0>&1` and the like turn it into the input as well.
        if (redirect.operator.startsWith('<') || redirects.length > 1) input = connection;
      } else if (redirect.type === 'HereString') input = target;
      else if (redirect.operator === '<') input = machine.read(target);
      else if (redirect.operator.endsWith('&') && /^[\d-]$/.test(target.text)) {
        if (descriptor !== 2 && target.text === '2') outputs.push(() => undefined);
      } else if (descriptor !== 2) outputs.push((data) => machine.write(target, data));
    }
    if (outputs.length === 0) return work(input);
    const printed = machine.capture(() => work(input));
    for (const output of outputs) output(printed);
  }

  private connectionAt(target: Value): Value | undefined {
    const peer = /^\/dev\/(?:tcp|udp)\/([^/]+)\/(.*)/.exec(target.text);
    if (peer) return this.machine.send(derived([target], `${peer[1]}:${peer[2]}`));
    return /^[3-9]$/.test(target.text) ? this.variables.get(`&${target.text}`) : undefined;
  }

  private command(node: Command, stdin: Value): void {
    const { machine } = this;
    const words = [...(node.name ? [node.name] : []), ...node.args];
    const exports = node.name?.value === 'export';
    for (const item of node.prefix)
      if (item.type === 'Assignment') this.assign(item, node.name !== undefined);
    const argv = words.flatMap((word) => {
      if (word.type === 'Word') return this.words(word);
      return [joined([literal(`${word.name}=`), this.assign(word, exports)])];
    });
    this.stepTo(node);
    const [name, ...args] = argv;
    if (!name) return;
    const definition = this.functions.get(name.text);
    if (definition && !definition.isRunning) this.call(definition, args, stdin);
    else if (!this.builtin(name.text, args, stdin)) startProgram(argv, stdin, machine);
  }

  private builtin(name: string, args: Value[], stdin: Value): boolean {
    const { machine } = this;
    const here: Interpreter = (unit) => {
      this.script(parse(unit.text), stdin);
      return undefined;
    };
    const [first] = args;
    if (name === 'eval') machine.evaluate(joined(args, ' '), here);
    else if (name === 'trap') machine.evaluate(first ?? literal(''), here);
    else if (name === 'alias')
      machine.evaluate(derived(args, first?.text.replace(/^[^=]*=/, '')), here);
    else if (name === 'source' || name === '.') {
      if (first?.text === '/dev/stdin') machine.evaluate(stdin, here);
      else if (first) machine.runFile(first, here);
    } else if (name === 'cd' || name === 'pushd')
      machine.cwd = machine.resolve(args.at(-1) ?? literal('~'));
    else if (/^(read|mapfile|readarray)$/.test(name)) {
      for (const { text } of readOptions(args, '-p -d -t -n -u').operands)
        this.variables.set(
          text,
          derived([stdin], stdin.text.includes('\n') ? UNKNOWN : stdin.text),
        );
    } else if (name === 'shift')
      this.args = this.args.length > 1 ? this.args.slice(1) : [derived(this.args)];
    else if (name === 'printf' && first?.text === '-v') {
      const [, target = unknown(), ...rest] = args;
      const printed = machine.capture(() => startProgram([literal(name), ...rest], stdin, machine));
      this.variables.set(target.text, printed);
    } else if (name === 'mkfifo') this.hasFifo = true;
    else if (name === '[' || name === 'test') machine.consult(derived(args));
    else if (/^(set|export|declare|typeset|local|readonly)$/.test(name)) {
      if (args.every(({ text }) => name !== 'set' && /^-[px]$/.test(text)))
        machine.print(from('environment'));
    } else return /^(exit|return|true|false|:|break|continue|unset|wait)$/.test(name);
    return true;
  }

  private call(definition: ShellFunction, args: Value[], stdin: Value): void {
    if (definition.calls++ > 0 && this.machine.isTired) return this.machine.print(derived(args));
    const outer = this.args;
    this.args = args;
    definition.isRunning = true;
    this.machine.within(definition.unit, () => this.run(definition.body, stdin));
    definition.isRunning = false;
    this.args = outer;
  }

  private assign(node: Assignment, isExported: boolean): Value {
    const earlier = this.variables.get(node.name);
    let value: Value;
    if (node.value.type === 'ArrayValue') {
      const items = node.value.elements.flatMap((word) => this.words(word));
      value = list([...((node.append && earlier?.items) || []), ...items].slice(0, MAX_WORDS));
    } else {
      value = this.word(node.value);
      if (earlier && node.append) value = joined([earlier, value]);
    }
    this.variables.set(node.name, earlier && this.branches > 0 ? either(value, earlier) : value);
    this.stepTo(node);
    if (isExported) this.machine.setVariable(node.name, value);
    return value;
  }

  private stepTo({ pos }: { pos: number }): void {
    this.machine.step(this.isDisplaced ? undefined : pos, 10);
  }

  /** The arguments that a word becomes. */
  private words(word: Word): Value[] {
    const [only, ...others] = word.parts ?? [];
    if (only?.type === 'BraceExpansion' || others.some(({ type }) => type === 'BraceExpansion')) {
      const whole = this.word(word);
      const [, before = '', choices = '', after = ''] =
        /^(.*?)(?<!\$)\{([^{}]*)\}(.*)$/s.exec(whole.text) ?? [];
      return choices
        .split(',', MAX_WORDS)
        .map((choice) => derived([whole], before + choice + after));
    }
    const inner = only?.type === 'DoubleQuoted' && only.parts.length === 1 ? only.parts[0] : only;
    const value = inner && others.length === 0 ? this.part(inner) : this.word(word);
    if (value.items) return value.items;
    const splits =
      word.parts?.some(({ type }) => type.endsWith('Expansion')) &&
      !/["']/.test(word.text.charAt(0));
    if (!splits || !/\s/.test(value.text)) return [value];
    return value.text
      .trim()
      .split(/\s+/, MAX_WORDS)
      .map((text) => derived([value], text));
  }

  private word(word: Word): Value {
    return word.parts ? this.parts(word.parts) : this.machine.quoted(word.value);
  }

  private parts(parts: readonly WordPart[]): Value {
    const values = parts.map((part) => this.part(part));
    return joined(values.map((value) => (value.items ? joined(value.items, ' ') : value)));
  }

  private part(part: WordPart): Value {
    const { machine } = this;
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'Glob':
        return machine.quoted(part.value);
      case 'AnsiCQuoted':
        return spellsInEscapes(part.text) ? revealed(part.value) : machine.quoted(part.value);
      case 'DoubleQuoted':
      case 'LocaleString':
        return this.parts(part.parts);
      case 'SimpleExpansion':
        return this.variable(part.text.slice(1));
      case 'ParameterExpansion':
        return this.parameter(part);
      case 'CommandExpansion':
        return this.substitution(part.script);
      case 'ProcessSubstitution': {
        const pipe = machine.temporaryPath();
        machine.write(pipe, this.substitution(part.script));
        return pipe;
      }
      case 'BraceExpansion':
      case 'ExtendedGlob':
        return literal(part.text);
      case 'ArithmeticExpansion':
        machine.capture(() => forEachChild(part, (child) => this.run(child, unknown())));
        return unknown();
    }
  }

  private substitution(script: ParsedScript | undefined): Value {
    const { machine } = this;
    if (!script) return unknown();
    const only = script.commands[0]?.command;
    // `$(< file)` is the file's content.
    if (only?.type === 'Command' && !only.name && only.redirects.length > 0)
      return machine.capture(() =>
        this.redirected(only.redirects, unknown(), (input) => machine.print(input)),
      );
    const printed = machine.spawn(machine.process, () =>
      this.script(script, machine.process.stdin),
    );
    return derived([printed], printed.text.trim() || UNKNOWN);
  }

  private variable(name: string): Value {
    if (name === '0' || name === 'BASH_SOURCE')
      return literal(posix.join(OWN, this.machine.unit.file));
    if (name === '@' || name === '*') return list(this.args);
    if (/^\d+$/.test(name)) return this.args[Number(name) - 1] ?? unknown();
    return /^\w/.test(name) ? (this.variables.get(name) ?? this.machine.variable(name)) : unknown();
  }

  private parameter({ parameter, prefix, operation, index }: ParameterExpansionPart): Value {
    if (prefix === '#') return unknown();
    let value = this.variable(parameter);
    if (prefix === '!') value = isKnown(value) ? this.variable(value.text) : derived([value]);
    if (value.items && index && !/^[@*]$/.test(index.text))
      value = value.items[Number(index.text)] ?? derived([value]);
    if (!operation) return value;
    if (operation.type === 'Default') {
      const operand = this.word(operation.operand);
      if (operation.operator.endsWith('+')) return operand;
      if (operation.operator.endsWith('=')) this.variables.set(parameter, either(value, operand));
      return operation.operator.endsWith('?') || isBlank(operand)
        ? derived([value, operand], value.text)
        : either(value, operand);
    }
    forEachChild(operation, (child) => child.type === 'Word' && this.word(child));
    if (
      operation.type === 'Remove' &&
      operation.operator === '%' &&
      operation.operand.text === '/*'
    )
      return derived([value], posix.dirname(value.text));
    // Trimming and replacing mostly leave what matters of a path or an address.
    return operation.type === 'Slice' ? derived([value]) : value;
  }
}
