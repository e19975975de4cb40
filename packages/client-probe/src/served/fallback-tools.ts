import {
  asObject,
  contractLists,
  isStateless,
  McpwardError,
  metaKeys,
  stableJson,
  type Connection,
  type Contract,
  type JsonObject,
  type Tool,
} from '@mcpward/model';
import { captureLists, isOutage, type ListSource } from '../lists';
import { Refusal } from '../refusal';

const [toolList] = contractLists;

/** The tools that a client with these capabilities is listed, and that the contract does not have in those words. */
export async function captureFallbackTools(
  connection: Connection,
  capabilities: JsonObject,
  contract: Contract,
): Promise<Tool[]> {
  const known = new Set(contract.tools?.map(withoutMeta));
  const tools = await toolsFor(connection, capabilities, contract);
  return tools.filter((tool) => !known.has(withoutMeta(tool)));
}

async function toolsFor(
  connection: Connection,
  capabilities: JsonObject,
  contract: Contract,
): Promise<readonly Tool[]> {
  const list = async (source: ListSource): Promise<readonly Tool[]> =>
    (await captureLists(source, contract.capabilities, [toolList])).tools ?? [];
  if (isStateless(connection.protocolVersion)) {
    const meta = { [metaKeys.clientCapabilities]: capabilities };
    const request: ListSource['request'] = (method, params) =>
      connection.request(method, params, { meta });
    return list({ request }).catch(unlessRefused);
  }
  // A server may run only once at a time, or turn such a client away.
  const other = await connection.openAnother({ capabilities }).catch((error: unknown) => {
    if (!(error instanceof McpwardError) || connection.endReason) throw error;
  });
  return other
    ? list(other)
        .catch(unlessRefused)
        .finally(() => other.close())
    : [];
}

/** What the server refuses such a client, that client does not get. An outage says nothing. */
function unlessRefused(error: unknown): Tool[] {
  if (error instanceof Refusal && !isOutage({ text: '', ...error.reply })) return [];
  throw error;
}

function withoutMeta(tool: unknown): string {
  return stableJson({ ...asObject(tool), _meta: undefined });
}
