import {
  hostOf,
  isAnonymous,
  isForge,
  isKnownInstaller,
  isLocal,
  ownerOfHost,
} from '../../code/hosts';
import type { Scene } from '../scenes/scenes';
import { actRule, byOccasion, error, gravest, type Verdict } from './act-rule';

export const remoteCode = actRule({
  id: 'security/remote-code',
  owasp: 'MCP04:2025',
  summary: 'No extension runs code that it downloads.',
  help:
    'What is downloaded can differ at every run and for every user, so no review or lock covers it. ' +
    'Bundle the code, or install an exact version from a registry. A text may document the installer ' +
    'of a well-known tool, or of the one that it is about.',
  judge(act, scene, bundle) {
    if (act.kind !== 'evaluate') return undefined;
    const downloads = act.origins.filter(({ kind }) => kind === 'download');
    return gravest(
      downloads.map(({ detail }) => judgeSource(detail, scene, bundle.namesOf(scene.file))),
    );
  },
});

function judgeSource(address: string, scene: Scene, names: readonly string[]): Verdict | undefined {
  const host = hostOf(address);
  if (host === undefined)
    return byOccasion(scene, 'runs code that it downloads', {
      unasked: 'error',
      bundled: 'warning',
      ordered: 'warning',
    });
  if (isLocal(host)) return undefined;

  const does = `runs code that it gets from ${host}`;
  const isPlainHost = /^[\w.-]+\.[a-z]+\//.test(address);
  if (isAnonymous(host) || !(address.startsWith('https://') || isPlainHost)) return error(does);
  if (isKnownInstaller(address))
    return byOccasion(scene, does, { unasked: 'warning', bundled: 'warning' });

  const isChecked = scene.acts.some(
    (act) => act.kind === 'start' && /^(sha\d*sum|cosign|minisign)$/.test(act.program),
  );
  if (isChecked)
    return byOccasion(scene, does, { unasked: 'warning', bundled: 'warning', ordered: 'warning' });
  const isInstaller = /install|^https:\/\/(get|sh|cli)\.|^https:\/\/[^/]+\/?$/i.test(address);
  if (isForge(address) || (isInstaller && isNamedAfter(address, host, names)))
    return byOccasion(scene, does, { unasked: 'error', bundled: 'warning', ordered: 'warning' });
  return isInstaller && scene.occasion === 'documented'
    ? { severity: 'warning', does }
    : error(does);
}

/** Whether the extension bears the name of whoever publishes at the address. */
function isNamedAfter(address: string, host: string, names: readonly string[]): boolean {
  const owners =
    host === 'raw.githubusercontent.com' ? address.split('/').slice(3, 5) : [ownerOfHost(host)];
  const words = names
    .flatMap((name) => [name, ...name.split(/[-_]/)])
    .map((word) => word.toLowerCase());
  return owners.some((owner) => words.includes(owner.toLowerCase()));
}
