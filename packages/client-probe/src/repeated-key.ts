import {
  asArray,
  asObject,
  contractLists,
  McpwardError,
  nameOf,
  toPointer,
  type Reply,
} from '@mcpward/model';
import { findRepeatedKey, hasEveryKey, type RepeatedKey } from '@mcpward/model/internal';
import { excerpt } from './channel/decode';

/** Throws if a reply that the contract is read from has a key twice. Clients differ on which counts. */
export function refuseRepeatedKey(method: string, reply: Omit<Reply, 'durationMs'>): void {
  // The text of any other reply need not be JSON.
  if ((reply.result ?? reply.error) === undefined || hasEveryKey(reply.text, reply.message)) return;
  const repeated = findRepeatedKey(reply.text);
  if (!repeated) return;
  const key = JSON.stringify(excerpt(repeated.key));
  throw new McpwardError(
    `The server's answer to ${method} has the key ${key} twice in one object, ${excerpt(placeOf(repeated, reply.result))}.`,
    { remedy: 'One of the two values would go unchecked, so the server has to send the key once.' },
  );
}

function placeOf({ path }: RepeatedKey, result: unknown): string {
  if (path.length === 0) return 'at the top level';
  const [, member, index] = path;
  const list = contractLists.find((each) => each.member === member);
  const entry = list && asArray(asObject(result)[list.member])[Number(index)];
  const owner = entry ? ` (${list.kind} ${JSON.stringify(nameOf(entry, list))})` : '';
  return `at ${toPointer(path)}${owner}`;
}
