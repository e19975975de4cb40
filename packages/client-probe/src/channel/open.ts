import { McpwardError } from '@mcpward/model';
import { openStdioChannel } from '../stdio/channel';
import { isHttp, isInProcess, type Target } from '../target';
import type { Channel, ChannelListener } from './channel';
import { openInProcessChannel } from './in-process';

/** `protocolVersion` is for HTTP headers, until the traffic shows which revision is in use. */
export async function openChannel(
  target: Target,
  listener: ChannelListener,
  protocolVersion?: string,
): Promise<Channel> {
  if (isInProcess(target)) return openInProcessChannel(target, listener);
  if (isHttp(target)) {
    const { HttpChannel } = await import('../http/channel');
    return new HttpChannel(target, listener, protocolVersion);
  }
  if (!target.command) {
    throw new McpwardError('The server has neither a command nor a URL.', {
      remedy: 'Give it a `command` to start, or a `url` to reach.',
    });
  }
  return openStdioChannel(target, listener);
}
