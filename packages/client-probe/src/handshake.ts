import {
  asArray,
  asObject,
  challengeParameter,
  errorCodeOf,
  errorCodes,
  isObject,
  isStateless,
  listOf,
  revisions,
  type JsonObject,
  type Reply,
  type Revision,
} from '@mcpward/model';
import { NoAnswerError, RedirectError } from './errors';
import { statelessMeta, type Opening } from './opening';
import type { Peer } from './peer';
import { isDenied, Refusal, refusalOf } from './refusal';
import { repeatIfLost } from './repeat';
import { refuseRepeatedKey } from './repeated-key';
import type { Settings } from './settings';
import { ignore, within } from './wait';

export const newestStateless: Revision = '2026-07-28';
export const newestWithHandshake: Revision = '2025-11-25';

/** How long `server/discover` has to itself. Only a server that ignores it is delayed by this. */
const headStartMs = { stdio: 500, otherwise: 3000 };
/** How far apart the answers to two requests sent together may be. */
const stragglerMs = 150;

const statelessErrors: readonly unknown[] = [
  errorCodes.headerMismatch,
  errorCodes.missingClientCapability,
  errorCodes.unsupportedVersion,
];

/** The opening of one conversation, within one `connectMs`. */
export class Handshake {
  constructor(
    private readonly peer: Peer,
    private readonly settings: Settings,
  ) {}

  /** Opens in the given revision, or in the one that the server offers in its place. */
  async inRevision(revision: string): Promise<Opening> {
    return isStateless(revision) ? this.discover(revision) : this.shakeHands(revision);
  }

  async shakeHands(revision: string): Promise<Opening> {
    return this.finish(await this.initialize(revision), revision);
  }

  /** With `strictly`, a result that says nothing of the server is a refusal. */
  async discover(revision: string, { strictly = false } = {}): Promise<Opening> {
    const reply = await this.ask('server/discover', revision);
    refuseRepeatedKey('server/discover', reply);
    if (!isObject(reply.result) || (strictly && !describesServer(reply)))
      throw this.refusal('server/discover', reply);
    return { stateless: true, protocolVersion: revision, result: reply.result };
  }

  /**
   * Opens in the newest revision that both sides speak. `undefined` means that the server is
   * stateless, but was so slow to say so that this conversation has begun the old way.
   */
  async detect(): Promise<Opening | undefined> {
    const { transport } = await this.peer.channel;
    const asking = this.ask('server/discover', newestStateless);
    const discovery = asking.catch(ignore);
    const headStart = headStartMs[transport === 'stdio' ? 'stdio' : 'otherwise'];
    const waiting = within(Math.min(headStart, this.settings.connectMs / 3), asking);
    const prompt = await waiting.catch((error: unknown) => {
      // An older server may hang up on the request, and an SDK transport throws when one refuses.
      if (error instanceof NoAnswerError || transport === 'in-process') return undefined;
      // A gateway may send what it does not know to a page of its own.
      if (error instanceof RedirectError) return undefined;
      throw error;
    });
    if (!prompt) return this.tryBothEras(discovery, transport === 'stdio');
    return statelessOpening(prompt) ?? this.fallBack(prompt);
  }

  /** A gateway may deny a method that is not on its list, whatever the credentials. */
  private async fallBack(discovery: Reply): Promise<Opening> {
    const revision = sharedRevision(discovery) ?? newestWithHandshake;
    const reply = await this.initialize(revision);
    const needsDiscovery = isDenied(discovery) && !isObject(reply.result) && !isDenied(reply);
    if (needsDiscovery && !sharedRevision(reply)) throw refusalOf('server/discover', discovery);
    return this.finish(reply, revision);
  }

  /** A slow start looks like silence, so `server/discover` may yet be answered. */
  private async tryBothEras(
    discovery: Promise<Reply | undefined>,
    inOrder: boolean,
  ): Promise<Opening | undefined> {
    // A server of both eras keeps to that of its first other request, which saves a second start.
    if (inOrder) this.ask('mcpward/choose-era', newestStateless).catch(ignore);
    const initializing = this.initialize(newestWithHandshake);
    const initialized = initializing.catch(ignore);

    const first = await Promise.race([discovery, initialized]);
    const knownStateless = first && offeredRevisions(first).includes(newestStateless);
    const late = await (knownStateless ? discovery : within(stragglerMs, discovery));
    const opening = late && statelessOpening(late);
    if (!opening) return this.finish(await initializing, newestWithHandshake);
    return (await within(stragglerMs, initialized))?.error === undefined ? undefined : opening;
  }

  private ask(method: string, revision: string): Promise<Reply> {
    const params = { _meta: statelessMeta(revision, this.settings) };
    return this.request(method, params);
  }

  private initialize(protocolVersion: string): Promise<Reply> {
    const { capabilities, clientInfo, introduction } = this.settings;
    const params = introduction ?? { protocolVersion, capabilities, clientInfo };
    return this.request('initialize', params);
  }

  private request(method: string, params: JsonObject): Promise<Reply> {
    const timeoutMs = this.settings.connectMs;
    return repeatIfLost(method, () => this.peer.request(method, params, { timeoutMs }));
  }

  /** The revision of another client is no setting of ours. */
  private refusal(method: string, reply: Reply): Refusal {
    return (this.settings.introduction ? refusalOf : versionRefusal)(method, reply);
  }

  private async finish(reply: Reply, asked: string): Promise<Opening> {
    refuseRepeatedKey('initialize', reply);
    const { result } = reply;
    if (!isObject(result)) {
      // Another client chooses its next revision itself.
      const mayChoose = this.settings.protocol === 'auto' && !this.settings.introduction;
      const older = mayChoose ? sharedRevision(reply) : undefined;
      if (older !== undefined && older < asked) return this.inRevision(older);
      throw this.refusal('initialize', reply);
    }
    const http = await this.peer.notify('notifications/initialized');
    if (isDenied({ http })) throw refusalOf('notifications/initialized', { http });
    const answered = result.protocolVersion;
    return {
      stateless: false,
      protocolVersion: typeof answered === 'string' ? answered : asked,
      result,
    };
  }
}

/** `undefined` if the reply to `server/discover` calls for `initialize`. Throws if that is no use. */
function statelessOpening(reply: Reply): Opening | undefined {
  refuseRepeatedKey('server/discover', reply);
  const { result } = reply;
  const offered = offeredRevisions(reply);
  const understood =
    offered.length > 0 ? offered.includes(newestStateless) : describesServer(reply);
  if (isObject(result) && understood) {
    return { stateless: true, protocolVersion: newestStateless, result };
  }
  const stateless = offered.length > 0 || statelessErrors.includes(errorCodeOf(reply));
  if (refusesToken(reply) || (stateless && sharedRevision(reply) === undefined)) {
    throw versionRefusal('server/discover', reply);
  }
  return undefined;
}

/** A token that has been called invalid is no better for another method. */
function refusesToken({ http }: Reply): boolean {
  return challengeParameter(http?.headers['www-authenticate'], 'error') === 'invalid_token';
}

/** An older server may answer any method with an empty result. */
function describesServer(reply: Reply): boolean {
  return offeredRevisions(reply).length > 0 || isObject(asObject(reply.result).capabilities);
}

function offeredRevisions({ result, error }: Reply): string[] {
  const offered = asObject(result).supportedVersions ?? asObject(asObject(error).data).supported;
  return asArray(offered).filter((revision) => typeof revision === 'string');
}

/** The newest revision with a handshake among those that the reply offers. */
function sharedRevision(reply: Reply): Revision | undefined {
  const offered = offeredRevisions(reply);
  return revisions.findLast((revision) => !isStateless(revision) && offered.includes(revision));
}

function versionRefusal(method: string, reply: Reply): Refusal {
  const offered = offeredRevisions(reply);
  if (offered.length === 0) return refusalOf(method, reply);
  return new Refusal(reply, {
    message: `The server refused the revision in ${method}, and offers ${listOf(offered)}.`,
    remedy: `Set client.protocol to auto, or to one that both speak: ${revisions.join(', ')}.`,
  });
}
