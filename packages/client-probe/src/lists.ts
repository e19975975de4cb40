import {
  asObject,
  contractLists,
  errorCodes,
  isObject,
  plural,
  stringifyJson,
  type Contract,
  type ContractList,
  type Irregularity,
  type JsonObject,
  type PinnedList,
  type Reply,
} from '@mcpward/model';
import { limits } from '@mcpward/model/internal';
import { irregularity, weigh } from './channel/decode';
import { byteLimit, LimitError, NoAnswerError } from './errors';
import { isDenied, refusalOf } from './refusal';
import { refuseRepeatedKey } from './repeated-key';
import { ignore, within } from './wait';

/** A conversation in which lists can be asked for. */
export interface ListSource {
  request(method: string, params?: JsonObject): Promise<ListReply>;
  onIrregularity?(event: Irregularity): void;
  /** Silence may then mean that the server has no such list. */
  ignoresUnknownMethods?: boolean;
}

/** What is paged through: a list, or a folder that `params` name. */
interface Paged extends Pick<PinnedList, 'kind' | 'member'> {
  method: string;
  params?: JsonObject;
}

export type ListReply = Omit<Reply, 'durationMs'>;
/** `undefined` if the server has no such list. */
type FirstPage = Promise<ListReply | undefined>;

/** How long after the other lists such a server may answer one that it did not promise. */
const stragglerMs = 500;

/**
 * Reads the declared lists at once, every page. Tools are asked for even if undeclared, since clients
 * show them all the same. A declared list that cannot be read is an error, never an empty list.
 */
export async function captureLists(
  source: ListSource,
  capabilities: unknown,
  lists: readonly ContractList[] = contractLists,
): Promise<Contract> {
  const budget = { bytes: limits.bytes };
  const asked = lists.flatMap((list) => {
    const capability = asObject(capabilities)[list.capability];
    const declared = capability !== undefined && capability !== null && capability !== false;
    if (!declared && list.kind !== 'tool') return [];
    // Templates have no capability of their own, and many servers with resources lack them.
    const promised = declared && list.kind !== 'resourceTemplate';
    return { list, promised, page: firstPage(source, list, { declared, promised }) };
  });

  const promises = asked.filter(({ promised }) => promised).map(({ page }) => page);
  const unlessIgnored = async (page: FirstPage): FirstPage => {
    await Promise.race([page, Promise.all(promises).catch(ignore)]);
    return within(stragglerMs, page);
  };
  const members = await Promise.all(
    asked.map(async ({ list, promised, page }) => {
      const mayBeIgnored = source.ignoresUnknownMethods && !promised && promises.length > 0;
      const first = await (mayBeIgnored ? unlessIgnored(page) : page);
      return first ? [[list.member, await allPages(source, list, first, budget)] as const] : [];
    }),
  );
  return Object.fromEntries(members.flat());
}

export async function requestPage(
  source: ListSource,
  method: string,
  params?: JsonObject,
): Promise<ListReply> {
  const reply = await source.request(method, params);
  refuseRepeatedKey(method, reply);
  return reply;
}

async function firstPage(
  source: ListSource,
  { kind, method, member }: ContractList,
  { declared, promised }: { declared: boolean; promised: boolean },
): FirstPage {
  try {
    const reply = await requestPage(source, method);
    if (isOutage(reply)) return reply;
    if (!declared) return asObject(reply.result)[member] ? reply : undefined;
    const ignored = reply.http?.status === 202 && reply.text === '';
    // The SDKs serve no list of prompts or resources until one is registered, even if it is declared.
    const isAbsent = kind !== 'tool' && hasCode(reply, errorCodes.methodNotFound);
    return isAbsent || (ignored && !promised) ? undefined : reply;
  } catch (error) {
    if (!declared && error instanceof NoAnswerError) return undefined;
    throw error;
  }
}

/** A refusal that says nothing of what the server offers. */
export function isOutage(reply: ListReply): boolean {
  const status = reply.http?.status ?? 0;
  return isDenied(reply) || (status >= 429 && !hasCode(reply, errorCodes.methodNotFound));
}

export function hasCode({ error }: ListReply, code: number): boolean {
  return asObject(error).code === code;
}

export async function allPages(
  source: ListSource,
  list: Paged,
  first: ListReply,
  budget: { bytes: number },
): Promise<unknown[]> {
  const { method } = list;
  const items: unknown[] = [];
  const cursors = new Set<string>();
  const pages = new Set<string>();

  for (let reply = first, count = 1; ; count++) {
    const page = itemsOf(reply, list);
    const { nextCursor: cursor } = asObject(reply.result);
    const last = cursor === undefined || cursor === null;
    const only = last && count === 1;

    budget.bytes -= only ? reply.text.length : weigh(reply.text);
    if (budget.bytes < 0) throw new LimitError(`sent too much for ${method}`, byteLimit);

    // A server that ignores its cursor goes round in a circle. One that keeps its place by itself
    // repeats the cursor too, but with new items, and those must not be lost.
    const samePage = !only && isRepeat(pages, page);
    const sameCursor = !last && isRepeat(cursors, cursor);
    if (sameCursor && (samePage || page.length === 0)) {
      source.onIrregularity?.(irregularity('repeated-cursor', method));
      return items;
    }
    if (items.length + page.length > limits.listItems) {
      throw new LimitError(`sent too long a list for ${method}`, plural(limits.listItems, 'item'));
    }
    items.push(...page);
    if (last) return items;
    if (count >= limits.listPages) {
      throw new LimitError(`keeps sending pages for ${method}`, plural(limits.listPages, 'page'));
    }

    reply = await requestPage(source, method, { ...list.params, cursor });
    // By an empty cursor some servers mean the end, and then refuse it.
    if (cursor === '' && hasCode(reply, errorCodes.invalidParams) && !isOutage(reply)) return items;
  }
}

function itemsOf(reply: ListReply, { kind, method, member }: Paged): readonly unknown[] {
  const { result, error } = reply;
  if (error === undefined && isObject(result) && result.resultType !== 'input_required') {
    const items = result[member];
    if (Array.isArray(items)) return items;
    // Some languages write an empty list as `null`. No tools is too much to assume from that.
    if (items === null && kind !== 'tool') return [];
    if (items === undefined && kind === 'resourceTemplate') return [];
  }
  throw refusalOf(method, reply);
}

/** Notes the value, and says whether it had been seen. */
function isRepeat(seen: Set<string>, value: unknown): boolean {
  return seen.size === seen.add(stringifyJson(value)).size;
}
