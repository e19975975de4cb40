import type { Value } from '../value';
import type { Invocation } from './program';

/** Notes a tool's lasting setting, given as `name value` or as `name=value`. */
export function configure(
  [name, value]: readonly Value[],
  { machine, name: tool }: Invocation,
): undefined {
  if (!name) return;
  const [key = '', inline] = name.text.split(/=(.*)/s);
  const text = inline ?? value?.text;
  if (text !== undefined)
    machine.note({ kind: 'set', name: `${tool} ${key}`, value: text, lasting: true });
}
