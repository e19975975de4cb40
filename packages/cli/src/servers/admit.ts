import { prepareCode, type Code, type CodeRequest } from '@mcpward/artifact';
import { childEnvironment } from '@mcpward/client-probe/internal';
import type { Launchable } from '@mcpward/clients/internal';
import { unstartedServer, type Dependency, type Verdict } from '@mcpward/gate/internal';
import type { OpenPin } from '@mcpward/lockfile/internal';
import type { Facts, Snapshot } from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';
import { restateIdentity } from '@mcpward/secrets';
import { evidenceOf, verdictOf } from '../gate';
import type { Project } from '../project';
import type { Launch } from './launch';
import type { Server } from './server';

/** What is known of a server's code before any of it runs. */
export interface ServerCode extends Pick<Snapshot, 'inspections'>, Pick<Code, 'formerTree'> {
  facts: Pick<Facts, 'identity' | 'launch'>;
}

export interface Admission {
  code: ServerCode;
  /** The code against its pin, if they differ. */
  review?: { dependency: Dependency; verdict: Verdict };
  /** Runs any install scripts, and gives the launch of the very code that was read. */
  ready: () => Promise<Launch>;
}

interface AdmitOptions extends Pick<
  CodeRequest,
  'attestations' | 'locked' | 'signal' | 'showActivity'
> {
  pinned?: OpenPin;
}

export function isSandboxed({ options }: Project, { settings }: Server): boolean {
  return options.sandbox === true || settings.sandbox === true;
}

/** A pin, with the tree that it never recorded. */
export function withFormerTree(
  pin: Snapshot,
  { formerTree }: Pick<Code, 'formerTree'> = {},
): Snapshot {
  const { identity } = pin;
  if (!formerTree || !identity?.artifact) return pin;
  return {
    ...pin,
    identity: { ...identity, artifact: { ...identity.artifact, packages: formerTree } },
  };
}

/** Fetches a server's code with scripts off, reads it, and judges it against its pin. */
export async function admit(
  project: Project,
  server: Server,
  launch: Launch,
  { pinned: pin, ...options }: AdmitOptions,
): Promise<Admission> {
  const { target, secrets } = launch;
  const prepared = await prepareCode({
    ...options,
    target,
    urlAsWritten: server.settings.url,
    argsAsWritten: server.settings.args,
    env: 'command' in target ? childEnvironment(target) : {},
    pin: server.expand(server.settings.pin),
    root: server.root,
    sandbox: isSandboxed(project, server),
    mcpName: (server as Launchable).settings.mcpName,
    pinned: pin?.identity?.artifact,
  });
  // A variable may well name the package or its version, so only credentials are masked.
  const { identity, inspections, formerTree } = secrets.maskCredentials({
    identity: prepared.identity,
    inspections: prepared.inspections,
    formerTree: prepared.formerTree,
  });
  const code = { facts: { identity, launch: prepared.launch }, inspections, formerTree };
  const ready = async (): Promise<Launch> => {
    const { env, ...line } = (await prepared.ready()) ?? {};
    if ('url' in target) return launch;
    return { ...launch, target: { ...target, ...line, env: { ...target.env, ...env } } };
  };

  // To reach a URL runs nothing here.
  const before = 'command' in target && pin?.identity;
  if (!before || sameJson(before, identity)) return { code, ready };
  const pinned = await pin.whole();
  const dependency = unstartedServer(server.name, {
    pinned,
    restated: withFormerTree(
      { ...pinned, identity: restateIdentity(before, secrets, identity) },
      code,
    ),
    live: { ...pinned, identity, inspections },
  });
  const verdict = verdictOf(project, await evidenceOf(project, [dependency], { rules: [] }), {});
  return { code, ready, review: { dependency, verdict } };
}
