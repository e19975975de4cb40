import { asObject, metaKeys, type Contract, type JsonObject } from '@mcpward/model';
import type { Settings } from './settings';

/** How a conversation began. */
export interface Opening {
  /** Whether it began with `server/discover`, and so needs `_meta` in every request. */
  stateless: boolean;
  protocolVersion: string;
  result: JsonObject;
}

/** The members of a contract that come from the handshake, as sent. */
export function describeServer({ stateless, protocolVersion, result }: Opening): Contract {
  const serverInfo = stateless ? asObject(result._meta)[metaKeys.serverInfo] : undefined;
  const members = Object.entries({
    protocolVersion,
    serverInfo: serverInfo ?? result.serverInfo,
    capabilities: result.capabilities,
    instructions: result.instructions,
  });
  return Object.fromEntries(members.filter(([, value]) => value !== undefined && value !== null));
}

/** What a stateless request says in place of a handshake. */
export function statelessMeta(protocolVersion: string, settings: Settings): JsonObject {
  return (
    settings.introduction ?? {
      [metaKeys.protocolVersion]: protocolVersion,
      [metaKeys.clientCapabilities]: settings.capabilities,
      [metaKeys.clientInfo]: settings.clientInfo,
    }
  );
}
