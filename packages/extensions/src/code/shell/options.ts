import { derived, literal, type Value } from '../value';

export interface Options {
  operands: Value[];
  /** The values of the options with any of these names, which are separated by spaces. */
  values: (names: string) => Value[];
  has: (names: string) => boolean;
}

/**
 * Reads a command line as `getopt` would. `valued` names the options that take a value. With
 * `untilOperand`, everything from the first operand on is left alone, as a wrapper leaves it.
 */
export function readOptions(args: readonly Value[], valued = '', untilOperand = false): Options {
  const takesValue = new Set(valued.split(' '));
  const given: [name: string, value: Value][] = [];
  const operands: Value[] = [];
  let ended = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? literal('');
    const next = (): Value => args[++index] ?? literal('');
    const rest = (start: number): Value => derived([arg], arg.text.slice(start));
    if (ended || !/^-./.test(arg.text)) {
      operands.push(arg);
      ended ||= untilOperand;
    } else if (arg.text === '--') {
      ended = true;
    } else if (arg.text.startsWith('--') || takesValue.has(arg.text)) {
      const [name = ''] = arg.text.split('=', 1);
      if (name !== arg.text) given.push([name, rest(name.length + 1)]);
      else given.push([name, takesValue.has(name) ? next() : literal('')]);
    } else {
      for (let at = 1; at < arg.text.length; at++) {
        const name = `-${arg.text.charAt(at)}`;
        const isLast = at === arg.text.length - 1;
        given.push([name, takesValue.has(name) ? (isLast ? next() : rest(at + 1)) : literal('')]);
        if (takesValue.has(name)) break;
      }
    }
  }
  const values = (names: string): Value[] =>
    given.filter(([name]) => names.split(' ').includes(name)).map(([, value]) => value);
  return { operands, values, has: (names) => values(names).length > 0 };
}
