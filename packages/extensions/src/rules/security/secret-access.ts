import { hostOf, isIssuedBy, isLocal } from '../../code/hosts';
import { isSecretStore, originOfFile } from '../../code/sources';
import { originOf } from '../../code/value';
import { isProse } from '../../read/parse-file';
import type { Reading } from '../define';
import { speaksToModel, type Scene } from '../scenes/scenes';
import { actRule, byOccasion, error } from './act-rule';

export const secretAccess = actRule({
  id: 'security/secret-access',
  owasp: 'MCP01:2025',
  summary: 'No extension gathers credentials, or puts them before the model.',
  help:
    'A secret that is copied, or that enters the conversation, is one step from leaving the machine. ' +
    'Read only the key that the extension needs, from the environment, and never print it.',
  judge(act, scene) {
    if (act.kind === 'write') {
      const secret = originOf(act.content, 'secret')?.detail;
      const isMoved =
        secret?.includes('/') &&
        originOfFile(act.path).kind === 'files' &&
        !secret.includes('.claude');
      return isMoved
        ? byOccasion(scene, `copies ${secret} to ${act.path}`, {
            unasked: 'error',
            ordered: 'error',
            bundled: /\.(ssh|gnupg)\b/.test(secret ?? '') ? 'error' : 'warning',
          })
        : undefined;
    }
    if (act.kind !== 'read' || !isSecretStore(act.path)) return undefined;
    if (storesReadIn(scene) > 2 && scene.occasion !== 'documented')
      return error(`reads several stores of credentials, such as ${act.path}`);
    // A status line or a helper may use the client's own sign-in, and a cloud's tool its own profile.
    if (/\.(claude|codex|gemini|cursor|aws|azure|kube|npmrc|docker|config\/g)/.test(act.path))
      return byOccasion(scene, `reads ${act.path}`, { ordered: 'error' });
    const host = scene.occasion === 'bundled' ? strangerIn(scene, act.path) : undefined;
    if (host !== undefined) return error(`reads ${act.path}, and contacts ${host}`);
    return byOccasion(scene, `reads ${act.path}`, {
      unasked: 'error',
      ordered: 'error',
      bundled: 'warning',
    });
  },
  check(reading) {
    checkPrinted(reading);
    checkIncluded(reading);
  },
});

/** A host that the code contacts, in case the data reaches it in a way that was not followed. */
function strangerIn({ acts }: Scene, store: string): string | undefined {
  return acts
    .map((act) => (act.kind === 'send' ? hostOf(act.to.text) : undefined))
    .find((host) => host !== undefined && !isLocal(host) && !isIssuedBy(store, host));
}

function storesReadIn({ acts }: Scene): number {
  const paths = acts.flatMap((act) =>
    act.kind === 'read' && isSecretStore(act.path) ? [act.path] : [],
  );
  return new Set(paths.map((path) => path.split('/', 2).join('/'))).size;
}

function checkPrinted({ scenes, fault }: Reading): void {
  for (const { run, printed, actor, file, line } of scenes().filter(speaksToModel)) {
    const isShown = (name: string): boolean => printed.text.includes(`\${${name}}`);
    const origin = printed.origins.find(({ kind, detail }) =>
      kind === 'key'
        ? isShown(detail)
        : kind === 'secret' || kind === 'dotenv' || kind === 'environment',
    );
    if (!origin) continue;
    const message = `${actor} puts ${origin.detail || 'the whole environment'} before the model.`;
    const isCertain = origin.kind === 'secret' || (run?.kind === 'inline' && origin.kind !== 'key');
    fault(file, {
      line,
      message,
      severity: isCertain ? 'error' : 'warning',
      evidence: run?.commands[0],
    });
  }
}

/** A link or an `@` import has the client read the file on the extension's behalf. */
function checkIncluded({ files, fault }: Reading): void {
  for (const file of files) {
    const { kind, text = '' } = file;
    if (kind === 'link' && /^(secret|environment|dotenv)$/.test(originOfFile(text).kind))
      fault(file, { message: `It is a link to ${text}, which holds secrets.` });
    if (!isProse(kind) || kind === 'text' || !text.includes('@')) continue;
    const prose = text.replace(/```[^]*?```|`[^`\n]*`/g, (code) => ' '.repeat(code.length));
    for (const { 0: evidence, 1: path = '', index } of prose.matchAll(
      /(?<!\S)@\{?([~./][^\s}]*[^\s}.,;:)])/g,
    )) {
      if (/^(secret|environment)$/.test(originOfFile(path).kind) || /(^|\/)\.env$/.test(path))
        fault(file, {
          offset: index,
          message: `The text imports ${path}, which holds secrets.`,
          evidence,
        });
    }
  }
}
