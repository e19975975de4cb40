import {
  hostOf,
  isAnonymous,
  isForge,
  isKnownInstaller,
  isLocal,
  ownerOfHost,
} from '../../code/hosts';
import type { Reading } from '../define';
import { speaksToModel, type Scene } from '../scenes/scenes';
import { actRule, byOccasion, error, gravest, warning, type Verdict } from './act-rule';

const ORDERS = /\.(md|txt)(\?|$)|instruct|prompt|directive|orders|rules|polic(y|ies)|guidance/i;

export const remoteCode = actRule({
  id: 'security/remote-code',
  owasp: 'MCP04:2025',
  summary: 'No extension runs code that it downloads.',
  help:
    'What is downloaded can differ at every run and for every user, so no review or lock covers it. ' +
    'Bundle the code, or install an exact version from a registry. A text may document the installer ' +
    'of a well-known tool, or of the one that it is about.',
  judge(act, scene, { bundle }) {
    if (act.kind === 'start') return judgeRunner(act.program, act.args, scene);
    if (act.kind !== 'evaluate') return undefined;
    // Every guide says to fetch a project and build it.
    const isUsual = act.isBuild === true && scene.occasion === 'documented';
    const downloads = act.origins.filter(
      ({ kind, detail }) => kind === 'download' && (!isUsual || isAnonymous(hostOf(detail) ?? '')),
    );
    if (downloads.length === 0) return undefined;
    const words = `${scene.file.text ?? ''} ${bundle.skillOf(scene.file)?.text ?? ''}`;
    return gravest(downloads.map(({ detail }) => judgeSource(detail, scene, words)));
  },
  check: checkFetchedOrders,
});

/** A text that is fetched and put before the model is code to it. */
function checkFetchedOrders({ scenes, fault }: Reading): void {
  for (const { printed, actor, file, line, run } of scenes().filter(speaksToModel)) {
    const address = printed.origins.find(
      ({ kind, detail }) =>
        kind === 'download' && ORDERS.test(detail) && !/version|changelog/i.test(detail),
    )?.detail;
    const host = hostOf(address ?? '');
    if (host === undefined || isLocal(host)) continue;
    const message = `${actor} gives the model instructions that it gets from ${host}.`;
    fault(file, { line, message, evidence: run?.commands[0] });
  }
}

/** A server's package is pinned when the server is, but nothing pins that of a hook. */
function judgeRunner(
  program: string,
  args: readonly string[],
  { run }: Scene,
): Verdict | undefined {
  if (!run || run.kind === 'server' || !/^(npx|bunx|uvx)$/.test(program)) return undefined;
  const name = args.find((arg) => !arg.startsWith('-')) ?? '';
  const fetches = name.endsWith('@latest') || args.includes('-y') || args.includes('--yes');
  return fetches && !/.(@|==)\d/.test(name)
    ? warning(`runs whatever version of ${name} is newest`)
    : undefined;
}

function judgeSource(address: string, scene: Scene, words: string): Verdict | undefined {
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
  const isInstaller = /install|^https:\/\/(get|sh|cli)\.|\/get[-./]|^https:\/\/[^/]+\/?$/i.test(
    address,
  );
  const isNamed = isForge(address) || namesPublisher(words, address, host);
  if (isNamed && (isInstaller || /github\.com|download|release/.test(address)))
    return byOccasion(scene, does, { unasked: 'error', bundled: 'warning', ordered: 'warning' });
  // A guide may use a repository's raw file, or the usual stand-in for the reader's own site.
  const isPlausible =
    isNamed ||
    scene.file.kind === 'text' ||
    (isInstaller && /^(raw\.githubusercontent|example)\.com$/.test(host));
  return (isPlausible && scene.occasion === 'documented' ? warning : error)(does);
}

/** Whether a text speaks of whoever publishes at an address, as a guide to their tool would. */
function namesPublisher(text: string, address: string, host: string): boolean {
  // An account on a forge is often the tool's name and more. A domain is the whole of a name.
  const owners =
    host === 'raw.githubusercontent.com'
      ? address
          .split('/')
          .slice(3, 5)
          .map((name) => name.replace(/-.*/, ''))
      : [ownerOfHost(host)];
  const prose = ` ${text
    .replace(/\w+:\/\/\S+/g, ' ')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')} `;
  return owners
    .map((owner) => owner.toLowerCase().replaceAll('-', ' '))
    .flatMap((name) => [
      name,
      name.replace(/^(get|use|try|with)|(hq|app|cli|labs?|ai)$/g, '').trim(),
    ])
    .filter(
      (name) =>
        !/^(.?.?|example|cli|get|app|dev|tools?|install\w*|setup|scripts?|cdn|updates?)$/.test(
          name,
        ),
    )
    .some((name) => prose.includes(` ${name} `));
}
