import { asObject, McpwardError, messageOf, stringifyJson } from '@mcpward/model';
import { ServerGoneError } from '../errors';
import type { InProcessTarget, SdkServer, SdkTransport } from '../target';
import { ignore } from '../wait';
import type { Channel, ChannelListener } from './channel';
import { decodeText } from './decode';
import { answerIn, methodOf } from './messages';

/** Messages pass through JSON text both ways, so each side sees what it would on a real wire. */
export async function openInProcessChannel(
  target: InProcessTarget,
  listener: ChannelListener,
): Promise<Channel> {
  const source = typeof target === 'function' ? await target() : target;
  const transport = 'connect' in source ? transportTo(source) : source;
  let initialize: unknown;

  transport.onclose = () =>
    listener.onFailure(new ServerGoneError('The server closed the connection.'));
  transport.onmessage = (value) => {
    const { protocolVersion } = asObject(answerIn(value, initialize)?.result);
    if (typeof protocolVersion === 'string') transport.setProtocolVersion?.(protocolVersion);
    try {
      const message = decodeText(stringifyJson(value), listener);
      if (message) void listener.onMessage(message);
    } catch (error) {
      listener.onFailure(failure('The server sent something that is not JSON', error));
    }
  };
  await transport.start().catch((error: unknown) => {
    throw failure('Could not connect to the server', error);
  });

  return {
    transport: 'in-process',
    async send({ text, value }) {
      if (methodOf(value) === 'initialize') initialize = value;
      // A transport takes objects, so broken JSON has no way to arrive.
      if (value === undefined) return {};
      // Its numbers are doubles, as they are when the SDK reads a real wire.
      await transport.send(JSON.parse(text)).catch((error: unknown) => {
        throw failure('The transport could not send a message', error);
      });
      return {};
    },
    close: () => transport.close().catch(ignore),
  };
}

/** The near end of a pair of transports, whose far end is given to the server. */
function transportTo(server: SdkServer): SdkTransport {
  const far: SdkTransport = {
    start: () => Promise.resolve(),
    send: (message) => Promise.resolve().then(() => near.onmessage?.(message)),
    close: () => Promise.resolve().then(() => [near, far].forEach((end) => end.onclose?.())),
  };
  const near: SdkTransport = {
    start: () => server.connect(far),
    send: (message) => Promise.resolve().then(() => far.onmessage?.(message)),
    close: () => far.close(),
  };
  return near;
}

function failure(what: string, cause: unknown): McpwardError {
  if (cause instanceof McpwardError) return cause;
  return new McpwardError(`${what}: ${messageOf(cause)}`, { cause });
}
