import { isStateless } from '@mcpward/model';
import { LimitError, NoAnswerError, ServerGoneError } from './errors';
import { Handshake, newestStateless, newestWithHandshake } from './handshake';
import type { Opening } from './opening';
import { Peer } from './peer';
import type { Settings } from './settings';
import { isHttp, isInProcess, isReusable, type Target } from './target';
import { ignore } from './wait';

export interface Conversation {
  peer: Peer;
  opening: Opening;
}

/** Starts or reaches the server and shakes hands. A second start is needed only for odd servers. */
export async function openConversation(target: Target, settings: Settings): Promise<Conversation> {
  if (settings.protocol !== 'auto') return openIn(settings.protocol, target, settings);
  if (isHttp(target) && target.transport === 'sse') {
    return openIn(newestWithHandshake, target, settings);
  }

  const peer = await startPeer(target, settings);
  try {
    const opening = await new Handshake(peer, settings).detect();
    if (opening) return { peer, opening };
  } catch (error) {
    await peer.close(0);
    if (isHttp(target) || isInProcess(target)) throw error;
    return openWithoutDiscovery(target, settings, peer.endReason, error);
  }
  await peer.close(0);
  if (!isReusable(target)) throw new NoAnswerError('The server answered server/discover too late.');
  return openIn(newestStateless, target, settings);
}

/** Sends nothing, and leaves the first message to the caller. */
export function openSilently(target: Target, settings: Settings): Conversation {
  const { protocol } = settings;
  return {
    peer: new Peer(target, settings, { protocolVersion: protocol }),
    opening: { stateless: isStateless(protocol), protocolVersion: protocol, result: {} },
  };
}

/** Some older servers die, freeze or refuse to go on when the first request is not `initialize`. */
async function openWithoutDiscovery(
  target: Target,
  settings: Settings,
  endReason: unknown,
  error: unknown,
): Promise<Conversation> {
  if (endReason instanceof ServerGoneError) return openIn(newestWithHandshake, target, settings);
  if (endReason instanceof LimitError) throw error;
  // It has had its time for a cold start, and a real hang should not take twice as long to report.
  const brief = { ...settings, connectMs: settings.connectMs / 4 };
  return openIn(newestWithHandshake, target, brief).catch(() => {
    throw error;
  });
}

async function openIn(revision: string, target: Target, settings: Settings): Promise<Conversation> {
  const peer = await startPeer(target, settings);
  try {
    return { peer, opening: await new Handshake(peer, settings).inRevision(revision) };
  } catch (error) {
    await peer.close(0);
    throw error;
  }
}

/** The caller's work is done before the first request, so that it uses up no time-out. */
async function startPeer(target: Target, settings: Settings): Promise<Peer> {
  const peer = new Peer(target, settings);
  try {
    // A failure to start is for the handshake to report.
    await peer.channel.catch(ignore);
    await settings.whileStarting?.();
    return peer;
  } catch (error) {
    await peer.close(0);
    throw error;
  }
}
