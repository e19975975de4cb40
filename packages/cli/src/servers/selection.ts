import { createHash } from 'node:crypto';
import { inputRule, serverOfPin } from '@mcpward/gate/internal';
import { McpwardError, type Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';

export interface Selection {
  /** `--server`: only these. */
  server?: readonly string[];
  /** `--shard`, as `i/n`. */
  shard?: string;
}

/** Whether a server of this name is among those asked for. */
export function selector({ server, shard }: Selection): (name: string) => boolean {
  const inShard = shard === undefined ? () => true : shardFilter(shard);
  return (name) => {
    const own = serverOfPin(name);
    return (server?.some((asked) => asked === name || asked === own) ?? true) && inShard(own);
  };
}

export function nothingSelected(cause = 'It is in another shard.'): McpwardError {
  return new McpwardError(`--server selects nothing to check. ${cause}`, {
    remedy: 'Name a server that is enabled, and in this shard if there is one.',
  });
}

/** Shares are uneven, so a job of a sound matrix may get no server. The other jobs check them all. */
export function emptyShard({ shard = '' }: Selection): Finding {
  const message = `Shard ${shard} holds no server. They are all in the other shards.`;
  return createFinding('skip', inputRule, '', { message });
}

/** Splits by a hash of the name, so that adding a server moves no other to another shard. */
function shardFilter(shard: string): (name: string) => boolean {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(shard)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) {
    throw new McpwardError(`--shard cannot be "${shard}".`, {
      remedy: 'Write i/n with i from 1 to n, such as 2/4.',
    });
  }
  return (name) => createHash('sha256').update(name).digest().readUInt32BE() % count === index - 1;
}
