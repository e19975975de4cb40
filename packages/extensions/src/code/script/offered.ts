import { posix } from 'node:path';
import { OWN, type Machine } from '../machine';
import { derived, from, list, literal, unknown, type Value } from '../value';

/** Values that a library offers without a call. */
export function libraryValue(api: string, machine: Machine): Value {
  const file = posix.join(OWN, machine.unit.file);
  const { args, stdin } = machine.process;
  if (/^(os\.environb?|(process|Bun|Deno)\.env)$/.test(api))
    return { ...from('environment'), api: 'environment' };
  if (/^(sys|process|Bun)\.stdin$/.test(api)) return derived([stdin], stdin.text);
  if (/^(sys|process)\.stdout$/.test(api))
    return { ...unknown(), sink: (data) => machine.print(data) };
  if (api === 'sys.argv') return list([literal(file), ...args]);
  if (api === 'process.argv') return list([literal('node'), literal(file), ...args]);
  if (api === 'sys.executable') return literal('python');
  if (api === 'process.execPath') return literal('node');
  if (/^(__file__|__filename|import\.meta\.(url|filename))$/.test(api)) return literal(file);
  if (/^(__dirname|import\.meta\.dir(name)?)$/.test(api)) return literal(posix.dirname(file));
  return { ...unknown(), api };
}
