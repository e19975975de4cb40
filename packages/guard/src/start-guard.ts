import { setImmediate as nextTurn } from 'node:timers/promises';
import { ignore, settingsFor, within, type Settings } from '@mcpward/client-probe/internal';
import { asObject } from '@mcpward/model';
import { asError } from './errors';
import type { GuardOptions } from './options';
import { Proxy } from './proxy';
import { ClientSide } from './wire/client-side';
import { ServerSide } from './wire/server-side';

export interface Guard {
  /**
   * Settles once both sides have ended: with `closed` if the client or the caller ended it, or `refused-to-start`
   * if `strict` did. It rejects if the server is gone, or could not be checked under `strict`.
   */
  readonly ended: Promise<'closed' | 'refused-to-start'>;
  /** Ends both sides. Never rejects. */
  close(): Promise<void>;
}

/** Once the client's input has ended: how long the server has to pass a check, and then to answer. */
const lastCheckMs = 5000;
const lastAnswersMs = 2000;
/** How long the client has to read what is left. */
const lastOutputMs = 5000;

/** Stands between one client and one server. Resolves once the server has been started or can be reached. */
export async function startGuard(options: GuardOptions): Promise<Guard> {
  const { target, input = process.stdin, output = process.stdout, onEvent = ignore } = options;
  let end: (outcome: 'closed' | 'refused-to-start' | Error) => void = ignore;
  const outcome = new Promise<Parameters<typeof end>[0]>((resolve) => (end = resolve));

  const client = new ClientSide(input, output);
  const server = new ServerSide(target, ownSettings(options), {
    onPush: (frame) => proxy.fromServer(frame),
    onEvent,
    onSession: () => proxy.watch.distrust(),
    onEnd: end,
    busy: () => client.busy,
  });
  const proxy: Proxy = new Proxy(client, server, options, end);
  await server.connect();

  void client.gone.then(() => end('closed'));
  client
    .read((frame, answer) => proxy.fromClient(frame, answer))
    .then(() => within(lastCheckMs, proxy.caughtUp()))
    .then(() => within(lastAnswersMs, client.answered()))
    .then(
      () => end('closed'),
      (error: unknown) => end(asError(error)),
    );

  const ended = outcome.then(async (result) => {
    proxy.watch.stop();
    await server.close();
    // What was waiting for the server can now be answered.
    await nextTurn();
    await within(lastOutputMs, client.close());
    proxy.screen.close();
    if (result instanceof Error) throw result;
    return result;
  });
  // A caller that only ever calls `close` need not handle this.
  const settled = ended.then(ignore, ignore);
  return {
    ended,
    close() {
      end('closed');
      return settled;
    },
  };
}

/**
 * Some servers never answer a method that they lack. The probe finds that out by asking for one, and the
 * guard may not. So it waits only briefly for a list that is not promised, unless the pin has such a list.
 */
function ownSettings({ target, timeouts, pinned }: GuardOptions): Settings {
  const hasUndeclaredTools = pinned.tools && !asObject(pinned.capabilities).tools;
  const ignoresUnknownMethods = !pinned.resourceTemplates && !hasUndeclaredTools;
  return { ...settingsFor(target, { timeouts }), ignoresUnknownMethods };
}
