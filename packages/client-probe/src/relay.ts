import type { JsonObject, McpwardError } from '@mcpward/model';
import type { ChannelListener, Message } from './channel/channel';

/**
 * Carries another client's messages over a peer's channel. That client answers the server's requests
 * and may stay for days, so the peer keeps no record, and outlasts an HTTP server that is out of reach.
 */
export interface Relay extends Pick<ChannelListener, 'onEvent' | 'onStderr'> {
  /** All that the server sends. `taken` are the answers in it to the peer's own requests. */
  receive(message: Message, taken: readonly JsonObject[]): Promise<unknown> | undefined;
  /** If the server is working for the other client: a test of whether any of that work is left. */
  workInHand(): (() => boolean) | undefined;
  onFailure(reason: McpwardError): void;
}
