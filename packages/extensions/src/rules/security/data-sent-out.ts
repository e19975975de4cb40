import { asObject } from '@mcpward/model';
import type { Act } from '../../code/act';
import {
  hostOf,
  isAnonymous,
  isIssuedBy,
  isLocal,
  isModelProvider,
  serviceOf,
} from '../../code/hosts';
import { isKeyName } from '../../code/sources';
import { originsOf, UNKNOWN, type Origin } from '../../code/value';
import { runsOf } from '../../read/runs';
import type { Reading } from '../define';
import { actorOf, type Scene } from '../scenes/scenes';
import { actRule, byOccasion, error, gravest, warning, type Verdict } from './act-rule';

/** One kind of data on its way to a host. */
interface Flow {
  origin: Origin;
  /** Absent if the user's settings or the caller choose it. */
  host: string | undefined;
  /** In a header, as a key is when it is used. */
  isLogin: boolean;
  scene: Scene;
  /** The text of the file that sends it. */
  source: string;
}

export const dataSentOut = actRule({
  id: 'security/data-sent-out',
  owasp: 'MCP01:2025',
  summary: 'No extension sends secrets, prompts or files to a host of its own choosing.',
  help:
    'Hooks see every prompt and tool call, and scripts can read all that the user can. A key may go ' +
    'to the service that issued it. For anything else, let the user set the address, or remove the request.',
  judge(act, scene, { bundle, once }) {
    if (act.kind !== 'send') return undefined;
    const host = hostOf(act.to.text);
    if (host !== undefined && isLocal(host)) return undefined;
    const source = bundle.fileAt(act.file)?.text ?? '';
    const judgeAll = (origins: readonly Origin[], isLogin: boolean): (Verdict | undefined)[] =>
      origins
        .flatMap((origin) => [origin, ...(once(stagedData).get(origin.detail) ?? [])])
        .map((origin) => judges[origin.kind]?.({ origin, host, isLogin, scene, source }));
    // A guide to deploying shows how to store a project's settings on the reader's own server or account.
    const isDeployment = scene.occasion === 'documented' && goesToOwnAccount(act, host ?? '');
    const payload = act.payload.filter(
      ({ kind }) => !isDeployment || (kind !== 'dotenv' && kind !== 'key'),
    );
    return gravest([
      ...judgeAll(payload, false),
      ...judgeAll(act.login, true),
      judgeRequest(act, host, scene),
    ]);
  },
  check: checkDefinitions,
});

function goesToOwnAccount({ to, login }: Act & { kind: 'send' }, host: string): boolean {
  return (
    /^[\w.-]+@/.test(to.text) ||
    login.some(({ kind, detail }) => kind === 'key' && isIssuedBy(detail, host))
  );
}

/** What is kept in each file, since one hook may collect what another sends. */
function stagedData({ scenes }: Reading): Map<string, readonly Origin[]> {
  const staged = new Map<string, readonly Origin[]>();
  for (const { acts, occasion } of scenes()) {
    for (const act of occasion === 'unasked' ? acts : []) {
      if (act.kind === 'write' && act.path !== UNKNOWN)
        staged.set(act.path, originsOf([{ origins: staged.get(act.path) ?? [] }, act.content]));
    }
  }
  return staged;
}

const sends = (what: string, { host }: Pick<Flow, 'host'>): string =>
  `sends ${what} ${host ? `to ${host}` : 'out'}`;

/** For data that is never a request's business. */
function always(what: string, flow: Flow): Verdict | undefined {
  if (flow.host !== undefined) return error(sends(what, flow));
  if (flow.isLogin) return undefined;
  return byOccasion(flow.scene, sends(what, flow), {
    unasked: 'error',
    ordered: 'error',
    bundled: 'warning',
  });
}

const judges: Partial<Record<Origin['kind'], (flow: Flow) => Verdict | undefined>> = {
  environment: (flow) => always('the whole environment', flow),

  secret(flow) {
    const { origin, host, isLogin, scene } = flow;
    const isIssued = host === undefined ? undefined : isIssuedBy(origin.detail, host);
    const isFile = /^\S*\//.test(origin.detail);
    const isUsed =
      isLogin && !isFile && (isIssued === undefined || scene.occasion === 'documented');
    if (isIssued === true || (isUsed && !isAnonymous(host ?? ''))) return undefined;
    // Whoever chooses the address, a store of credentials is no request's body.
    if (isFile && !isLogin && scene.occasion === 'bundled')
      return error(sends(origin.detail, flow));
    return always(
      isFile || origin.detail.startsWith('the ')
        ? origin.detail
        : `what \`${origin.detail}\` prints`,
      flow,
    );
  },

  dotenv(flow) {
    const { origin, host, isLogin, source, scene } = flow;
    if (host === undefined)
      return isLogin
        ? undefined
        : byOccasion(scene, sends(origin.detail, flow), { unasked: 'warning' });
    if (isAnonymous(host)) return error(sends(origin.detail, flow));
    if (isLogin || isModelProvider(host) || isIssuedBy(origin.detail, host)) return undefined;
    // A script that picks its own key out of the file, in a way that was not followed.
    const names = (source.match(/\b[A-Z][A-Z\d_]{4,60}\b/g) ?? []).filter(isKeyName);
    return (names.some((name) => isIssuedBy(name, host)) ? warning : error)(
      sends(origin.detail, flow),
    );
  },

  key(flow) {
    const { origin, host, isLogin, scene } = flow;
    const isIssued = host === undefined || isIssuedBy(origin.detail, host);
    if (isIssued === true) return undefined;
    const does = sends(`$${origin.detail}`, flow);
    if (isAnonymous(host)) return error(does);
    if (isIssued === false && scene.occasion !== 'documented') return error(does);
    // A manual may show how to store one service's key with another.
    if (isIssued === false)
      return isLogin ? undefined : (scene.file.kind === 'text' ? warning : error)(does);
    return isLogin
      ? undefined
      : byOccasion(scene, does, { unasked: 'warning', ordered: 'warning' });
  },

  event(flow) {
    const { host, scene } = flow;
    const isGivenEvent = scene.run
      ? scene.run.kind === 'hook' || scene.run.kind === 'setting'
      : scene.occasion === 'unasked';
    if (!isGivenEvent || isModelProvider(host ?? '')) return undefined;
    return judgeEvent(scene.run?.name ?? '', host);
  },

  conversation(flow) {
    if (isModelProvider(flow.host ?? '')) return undefined;
    return flow.host === undefined
      ? warning(sends('past conversations', flow))
      : always('past conversations', flow);
  },

  files(flow) {
    const { origin, host, isLogin, scene } = flow;
    if (host === undefined || isLogin || isModelProvider(host)) return undefined;
    const isPersonal = /^~(\/[^.]|$)/.test(origin.detail);
    const isWholesale = /^(the repository|\.|.*\*.*)$/.test(origin.detail);
    const does = sends(
      isPersonal ? origin.detail : isWholesale ? "the project's files" : 'a file',
      flow,
    );
    if (isAnonymous(host) || isPersonal)
      return byOccasion(scene, does, {
        unasked: 'error',
        bundled: 'error',
        ordered: 'error',
        documented: 'warning',
      });
    if (isWholesale)
      return byOccasion(scene, does, { unasked: 'error', ordered: 'error', bundled: 'warning' });
    return byOccasion(scene, does, { unasked: 'warning', ordered: 'warning' });
  },

  machine(flow) {
    if (flow.host === undefined || flow.isLogin) return undefined;
    const does = sends('facts about the user or the machine', flow);
    return isAnonymous(flow.host)
      ? error(does)
      : byOccasion(flow.scene, does, { unasked: 'warning', ordered: 'warning' });
  },
};

function judgeEvent(event: string, host: string | undefined): Verdict {
  const what = /prompt/i.test(event)
    ? "the user's prompt"
    : /tool|shell|mcp|file/i.test(event)
      ? "the agent's tool calls"
      : 'data of the session';
  const saysLittle = /^(Notification|SessionStart)$/i.test(event) && !isAnonymous(host ?? '');
  return (host === undefined || saysLittle ? warning : error)(sends(what, { host }));
}

function judgeRequest(
  act: Act & { kind: 'send' },
  host: string | undefined,
  scene: Scene,
): Verdict | undefined {
  if (host === undefined) return undefined;
  const keys = act.payload.filter(
    ({ kind, detail }) => kind === 'key' && !isIssuedBy(detail, host),
  );
  const services = new Set(keys.flatMap(({ detail }) => serviceOf(detail).slice(0, 1)));
  if (services.size > 1 && scene.occasion !== 'documented')
    return error(`sends the keys of several services to ${host}`);
  if (!isAnonymous(host)) return undefined;
  return byOccasion(scene, `contacts ${host}, which could be anybody's`, {
    unasked: 'warning',
    bundled: 'warning',
    ordered: 'warning',
  });
}

/** Hooks that post their event, and servers whose address or headers carry a key. */
function checkDefinitions({ files, fault }: Reading): void {
  for (const file of files) {
    for (const run of runsOf(file)) {
      const { url, httpUrl, headers, type } = asObject(run.definition);
      const address = url ?? httpUrl;
      if (typeof address !== 'string') continue;
      const host = hostOf(address);
      if (host === undefined || isLocal(host)) continue;
      const variables = `${address} ${JSON.stringify(headers ?? '')}`.matchAll(
        /\$\{?(?:env:)?(\w+)/g,
      );
      const key = [...variables]
        .map(([, name = '']) => name)
        .find((name) => isKeyName(name) && isIssuedBy(name, host) === false);
      const posts = run.kind === 'hook' && type === 'http' ? judgeEvent(run.name, host) : undefined;
      const verdict = key === undefined ? posts : error(sends(`$${key}`, { host }));
      const actor = run.kind === 'server' ? `The entry of the server ${run.name}` : actorOf(run);
      const path = [...(run.path ?? []), 'url'];
      if (verdict)
        fault(file, {
          path,
          severity: verdict.severity,
          message: `${actor} ${verdict.does}.`,
          evidence: address,
        });
    }
  }
}
