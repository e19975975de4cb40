import { isClutter } from '../../capture/walk';
import { languageOf, languageOfProgram } from '../../code/language';
import { ownPath } from '../../code/machine';
import { isProse } from '../../read/parse-file';
import { actRule, byOccasion } from './act-rule';

export const unreadCode = actRule({
  id: 'security/unread-code',
  owasp: 'MCP04:2025',
  summary: 'All code that runs unasked could be read.',
  help:
    'A binary, a script in another language than shell, Python and JavaScript, or one too intricate to ' +
    'follow may do anything, and no other rule would say so. Review it yourself, or ask for its source.',
  judge(act, scene) {
    if (act.kind !== 'unread') return undefined;
    const unreadable = (reason: string): string => `${reason}, and may do more than was found`;
    if (act.why === 'syntax')
      return byOccasion(scene, unreadable('could not be parsed in full'), { unasked: 'warning' });
    if (act.why === 'size')
      return byOccasion(scene, unreadable('is too intricate to follow'), {
        unasked: 'warning',
        bundled: 'warning',
      });
    // No honest code comes near this limit.
    return byOccasion(scene, unreadable('is nested too deeply'), {
      unasked: 'error',
      ordered: 'error',
      bundled: 'warning',
    });
  },
  check({ files, scenes, fault }) {
    for (const { absent, acts, actor, file, line } of scenes()) {
      // A list of what to ignore reads as commands too, but gives no program such a file.
      const isListed =
        isProse(file.kind) &&
        !acts.some(
          (act) =>
            act.kind === 'start' && act.args.some(isClutter) && languageOfProgram(act.program),
        );
      const hidden = [...absent].find((path) => isClutter(path) && !path.includes('.git/hooks/'));
      if (hidden === undefined || isListed) continue;
      const message = `${actor} runs ${ownPath(hidden) ?? hidden}, where no review or pin looks for code.`;
      fault(file, { line, message });
    }
    const followed = new Set(scenes().flatMap((scene) => [...scene.followed]));
    for (const file of files) {
      const { kind, path, text = '', calledBy = [] } = file;
      const isProgram =
        kind === 'binary' && /(^|\/)[^./]+$|\.(exe|bin|so|dylib|dll|node|wasm|jar)$/.test(path);
      if (
        calledBy.length > 0 &&
        (isProgram ||
          (kind === 'script' &&
            (languageOf(path, text) ?? (followed.has(path) ? 'shell' : 'other')) === 'other'))
      )
        fault(file, {
          severity: 'warning',
          message: 'It runs unasked, and is in no language that can be followed in full.',
        });
      else if (kind === 'folder')
        fault(file, {
          severity: 'warning',
          message: 'Its packages are not read, and need not match those of any registry.',
        });
      else if (path.endsWith('.pyc'))
        fault(file, {
          severity: 'warning',
          message: 'It is compiled Python, which need not match any source.',
        });
    }
  },
});
