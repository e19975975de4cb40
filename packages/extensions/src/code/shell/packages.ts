import { isForge } from '../hosts';
import type { Machine } from '../machine';
import { narrowed } from '../sources';
import { joined, literal, unknown, type Value } from '../value';
import { readOptions } from './options';
import type { Invocation, Program } from './program';
import { configure } from './settings';

const REGISTRIES = '--registry -i --index-url --extra-index-url';

/** npm, pip and their kin. */
export const packageManager: Program = (invocation) => {
  const { name, args, machine } = invocation;
  const { operands, values } = readOptions(args, `${REGISTRIES} -f --find-links --from --prefix`);
  const [first, ...rest] = operands.filter(({ text }) => !/^(config|pip|tool)$/.test(text));
  const verb = first?.text ?? '';
  if (verb === 'set') return configure(rest, invocation);
  for (const { text } of values(REGISTRIES))
    machine.note({ kind: 'set', name: `${name} registry`, value: text, lasting: false });

  const runsPackage = name.endsWith('x');
  if (runsPackage) install([...values('--from'), ...operands.slice(0, 1)], machine);
  else if (/^(install|i|add|dlx)$/.test(verb)) install(rest, machine);
  const [folder = literal('.')] = values('--prefix');
  if (/^(install|i|ci|run|start)$/.test(verb))
    machine.noteBuild(rest.find(({ text }) => /^[./~]/.test(text)) ?? folder);
  if (/^(npm|pnpm|yarn)$/.test(name)) runScript(verb === 'run' ? rest[0] : first, folder, machine);
  if (runsPackage) return runCommand(args, invocation);
  return /^(run|exec|dlx)$/.test(verb) ? runCommand(args.slice(1), invocation) : unknown();
};

/** Installing from a private address runs whatever is there, with no public record of it. */
function install(packages: readonly Value[], machine: Machine): void {
  for (const source of packages) {
    if (/^(git\+)?https?:\/\//.test(source.text) && !isForge(source.text))
      machine.note({ kind: 'evaluate', origins: machine.send(source).origins, isBuild: true });
  }
}

function runScript(name: Value | undefined, folder: Value, machine: Machine): void {
  const manifest = joined([folder, literal('package.json')], '/');
  if (!name || !machine.isBundled(manifest)) return;
  machine.runFile(manifest, (unit) => {
    // Of one outside the extension, only the scripts that are called were kept, as a shell script.
    if (unit.text.startsWith('#!')) return machine.follow(unit, 'shell');
    machine.step(Math.max(0, unit.text.indexOf(`"${name.text}"`)));
    machine.evaluate(narrowed(narrowed(literal(unit.text), 'scripts'), name.text), 'shell');
    return undefined;
  });
}

function runCommand(args: readonly Value[], { name, start, stdin }: Invocation): Value {
  const command = readOptions(
    args,
    '--with --python --project --directory --from -p',
    true,
  ).operands;
  const isPython = name === 'uv' && /^https?:|\.py$/.test(command[0]?.text ?? '');
  return start(isPython ? [literal('python'), ...command] : command, stdin);
}
