import {
  asArray,
  asObject,
  contractLists,
  errorCodes,
  isObject,
  McpwardError,
  pinnedLists,
  stringifyJson,
  type Contract,
  type JsonObject,
} from '@mcpward/model';
import { limits, serverMembers } from '@mcpward/model/internal';

/** The file is valid JSON, but neither a lockfile nor a contract. */
export class NotAContractError extends McpwardError {
  override name = 'NotAContractError';
}

const saveAgain = 'Save the whole contract with `mcpward inspect --json`.';

/** The contract in a result, a JSON-RPC reply, a list of those, or a bare list of tools. */
export function toContract(value: unknown, file: string): Contract {
  const results = resultsIn(value, file).filter(isContractPart);
  if (results.length === 0) {
    throw new NotAContractError(`${file} is neither a lockfile nor a saved contract.`, {
      location: { file },
      remedy: `A contract is an object with a member such as a \`tools\` list. ${saveAgain}`,
    });
  }

  const contract: JsonObject = {};
  for (const member of serverMembers) {
    // SDK dumps spell an absent member as null.
    const holder = results.findLast((result) => (result[member] ?? null) !== null);
    if (holder) contract[member] = holder[member];
  }
  for (const { member } of pinnedLists) {
    const pages = results.filter((result) => Array.isArray(result[member]));
    if (pages.length > 0) contract[member] = joinPages(pages, member, file);
  }
  if (hasPythonNames(contract)) {
    refuse(
      file,
      "spells `inputSchema` as `input_schema`, so it is not in the protocol's own form",
      `From the Python SDK, dump it with \`by_alias=True, exclude_none=True\`. ${saveAgain}`,
    );
  }
  return contract;
}

function resultsIn(value: unknown, file: string): JsonObject[] {
  const messages = Array.isArray(value) ? value.map(asObject) : [asObject(value)];
  if (Array.isArray(value) && messages.some(isTool)) return [{ tools: value }];
  return messages.map((message) => {
    if (isContractPart(message)) return message;
    const { error, result, response } = message;
    // Among other replies, this one only says that the server has no such list.
    if (messages.length > 1 && asObject(error).code === errorCodes.methodNotFound) return {};
    if (isObject(error) && 'code' in error) {
      refuse(
        file,
        `holds the error reply ${stringifyJson(error).slice(0, 300)}, and not a result`,
        `Put right what the server refused. ${saveAgain}`,
      );
    }
    // The Inspector's history has `response` where JSON-RPC has `result`.
    return asObject(result ?? response);
  });
}

function isTool(item: JsonObject): boolean {
  return typeof item.name === 'string' && ('inputSchema' in item || 'input_schema' in item);
}

/** Types count as well as names, since client settings have `tools` and `instructions` too. */
function isContractPart(result: JsonObject): boolean {
  const lists = contractLists.map(({ member }) => result[member] ?? null);
  if (lists.some((list) => list !== null)) {
    return lists.every((list) => list === null || Array.isArray(list));
  }
  const { protocolVersion, serverInfo, capabilities, instructions, skills } = result;
  return (
    // A plugin's manifest has `skills` too, as paths.
    asArray(skills).some((skill) => 'frontmatter' in asObject(skill)) ||
    [serverInfo, capabilities].some(isObject) ||
    [protocolVersion, instructions].some((member) => typeof member === 'string')
  );
}

function joinPages(pages: JsonObject[], member: string, file: string): unknown[] {
  if (pages.at(-1)?.nextCursor) {
    refuse(file, `holds only part of the ${member}: its \`nextCursor\` says that more follow`);
  }
  // A page with no cursor ends a listing. If another listing follows, it is the newer one.
  const start = pages.slice(0, -1).findLastIndex((page) => !page.nextCursor) + 1;
  const items = pages.slice(start).flatMap((page) => asArray(page[member]));
  if (items.length > limits.listItems) {
    const limit = limits.listItems.toLocaleString('en-US');
    refuse(file, `has more ${member} than the limit of ${limit} items`, 'Split it by server.');
  }
  return items;
}

/** Its schemas would be taken for unknown fields, and a breaking change would be misjudged. */
function hasPythonNames({ protocolVersion, tools }: JsonObject): boolean {
  const some = (key: string): boolean => asArray(tools).some((tool) => key in asObject(tool));
  return protocolVersion === undefined && some('input_schema') && !some('inputSchema');
}

function refuse(file: string, problem: string, remedy = saveAgain): never {
  throw new McpwardError(`${file} ${problem}.`, { location: { file }, remedy });
}
