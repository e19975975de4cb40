import { setTimeout as sleep } from 'node:timers/promises';
import { contractLists, type Reply } from '@mcpward/model';
import { BrokenBodyError, HangUpError } from './errors';

const harmless = new Set([
  ...contractLists.map(({ method }) => method),
  ...['server/discover', 'initialize', 'ping', 'completion/complete', 'logging/setLevel'],
  ...[
    'prompts/get',
    'resources/read',
    'resources/directory/read',
    'resources/subscribe',
    'resources/unsubscribe',
  ],
  ...['skills/list', 'skills/get', 'tasks/get', 'tasks/list', 'tasks/result'],
]);

/** What a gateway answers when it has lost the server behind it. */
const gatewayFailures = [502, 503, 504];
const pausesMs = [0, 250];

/** Whether asking twice does nothing that asking once does not. */
export function isHarmless(method: string): boolean {
  return harmless.has(method);
}

/** Makes a request, and makes it anew if it was lost on the way and cannot have acted. */
export async function repeatIfLost(method: string, attempt: () => Promise<Reply>): Promise<Reply> {
  for (const pauseMs of isHarmless(method) ? pausesMs : []) {
    try {
      const reply = await attempt();
      if (reply.error !== undefined || !gatewayFailures.includes(reply.http?.status ?? 0))
        return reply;
    } catch (error) {
      if (!(error instanceof HangUpError || error instanceof BrokenBodyError)) throw error;
    }
    await sleep(pauseMs);
  }
  return attempt();
}
