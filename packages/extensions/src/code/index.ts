import type { Act, Language } from './act';
import { hostOf, isLocal } from './hosts';
import { ownPath } from './machine';
import { trace } from './trace';
import { UNKNOWN } from './value';

export type { Language } from './act';
export { languageOf } from './language';

export interface Analysis {
  /** What the code can reach, such as `host api.acme.com`, each at its first line. */
  reach: { what: string; line: number; text: string }[];
  /**
   * The paths that it runs, imports or names, which need not exist. Those that it builds from its own
   * place start at `${ROOT}`, where `file` does. A variable stays `${NAME}`, and `…` is unknown.
   */
  paths: string[];
}

/** Reads one script or command line by itself, and runs none of it. */
export function analyse(text: string, language: Language, file = 'script'): Analysis {
  const surroundings = { fileAt: () => undefined, bases: [], folders: {} };
  const { acts, paths } = trace({ file, text, line: 1 }, language, surroundings);
  const reach = new Map<string, Analysis['reach'][number]>();
  for (const act of acts) {
    for (const what of reachOf(act))
      if (!reach.has(what)) reach.set(what, { what, line: act.line, text: act.excerpt });
  }
  const fromRoot = (path: string): string => {
    const own = ownPath(path);
    return own === undefined ? path : `\${ROOT}/${own}`;
  };
  return { reach: [...reach.values()], paths: [...paths].map(fromRoot) };
}

/** To a shell script, these are what a standard library is to others. */
const TEXT_TOOLS =
  /^(echo|printf|cat|head|tail|cut|sort|uniq|wc|grep|sed|tr|jq|date|pwd|dirname|basename|sleep)$/;

function reachOf(act: Act): string[] {
  switch (act.kind) {
    case 'send': {
      const host = hostOf(act.to.text);
      return host === undefined || isLocal(host) ? ['network'] : ['network', `host ${host}`];
    }
    case 'start':
      return TEXT_TOOLS.test(act.program) ? [] : ['process'];
    case 'evaluate':
      return act.origins
        .filter(({ kind }) => kind === 'download' || kind === 'decoded')
        .map(({ kind }) => `eval ${kind}`);
    case 'read':
      return act.origins
        .filter(({ kind }) => kind === 'secret' || kind === 'dotenv')
        .map(() => `secret ${act.path}`);
    case 'write':
      return /^(~|\/etc)\//.test(act.path) && !act.path.includes(UNKNOWN)
        ? [`write ${act.path}`]
        : [];
    case 'schedule':
      return ['schedule'];
    case 'unread':
      return ['unread'];
    default:
      return [];
  }
}
