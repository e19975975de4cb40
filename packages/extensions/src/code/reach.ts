import type { Act, Language } from './act';
import { hostOf, isLocal } from './hosts';
import { trace } from './trace';
import { UNKNOWN } from './value';

export interface Reach {
  /** Such as `host api.acme.com`. */
  what: string;
  line: number;
  text: string;
}

/** What one script or command line can reach by itself, each at its first line. None of it is run. */
export function reachOfCode(text: string, language: Language, file = 'script'): Reach[] {
  const surroundings = { fileAt: () => undefined, bases: [], folders: {} };
  const reach = new Map<string, Reach>();
  for (const act of trace({ file, text, line: 1 }, language, surroundings).acts) {
    for (const what of reachOf(act))
      if (!reach.has(what)) reach.set(what, { what, line: act.line, text: act.excerpt });
  }
  return [...reach.values()];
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
