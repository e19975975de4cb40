import { posix } from 'node:path';
import { ownPath } from '../../code/machine';
import { extensionRule } from '../define';
import type { Bundle } from '../scenes/bundle';
import type { Scene } from '../scenes/scenes';

export const missingScript = extensionRule({
  id: 'extension/missing-script',
  severity: 'error',
  summary: 'Every script that a hook or a setting runs is there.',
  help:
    'A hook whose script is missing fails without blocking anything, and whoever later creates that ' +
    'file has it run unasked. Add the script, or correct the path.',
  check({ bundle, scenes, fault }) {
    for (const scene of scenes()) {
      const { run, file, line, actor } = scene;
      // A command that looks before it runs expects that the file may be absent.
      if (!run || run.commands.some((command) => /(\[|\btest) +!? *-[efxrs] /.test(command)))
        continue;
      for (const path of scene.absent) {
        const name = missingAt(path, scene, bundle);
        // A server is often built, and a text may only show how a command is written.
        const severity = run.kind === 'server' || run.kind === 'inline' ? 'warning' : 'error';
        if (name !== undefined)
          fault(file, {
            line,
            path: run.path,
            severity,
            message: `${actor} runs ${name}, which does not exist.`,
          });
      }
    }
  },
});

function missingAt(path: string, { file, run }: Scene, bundle: Bundle): string | undefined {
  if (/[…$*]|(^|\/)(node_modules|\.?venv)\//.test(path)) return undefined;
  const own = ownPath(path);
  if (own !== undefined) return bundle.has(own) ? undefined : own.replace(/^(\.\.\/)+/, '');
  // Only a project's own hooks can count on the working folder.
  const isProjects =
    (file.plugin === undefined || file.client === 'Cursor') &&
    run?.kind !== 'inline' &&
    run?.kind !== 'server';
  if (!isProjects || !/^(?![/~]).*(\/|\.(sh|py|[cm]?[jt]s)$)/.test(path)) return undefined;
  const bases = [...bundle.surroundingsOf(file).bases, posix.dirname(file.path)];
  return bases.some((base) => bundle.has(posix.join(base, path))) ? undefined : path;
}
