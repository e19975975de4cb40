import { isDeepStrictEqual } from 'node:util';
import { asArray, asObject, nameOf, type ContractList, type Reply } from '@mcpward/model';
import { exchangesOf, type Exchange } from '../../live/exchanges';
import { shown } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { irregularitiesOf } from '../../live/wire';
import { declaredLists, liveRequirement, type LiveCheck } from '../../requirement';

export const pagination = liveRequirement({
  id: 'compliance/pagination',
  level: 'MUST',
  page: 'server/utilities/pagination',
  summary: 'Cursors are strings that lead to the end of a list, and can be used again.',
  help:
    'Clients follow `nextCursor` until there is none, so one that comes round again loops them or ' +
    'repeats tools. Leave it out of the last page. From 2026-07-28 an empty string is a cursor ' +
    'like any other. Before that, ending a list with it is a warning, since it loops some clients, ' +
    'and so is `null`, which makes some reject the list. A cursor that gives another page the ' +
    'second time is a warning too, since it breaks retries.',
  async check(context) {
    const exchanges = exchangesOf(context);
    for (const list of declaredLists(context)) {
      const pages = exchanges.filter(({ request }) => request.method === list.method);
      const cursors = pages.map(({ response }) => asObject(response.result).nextCursor);
      for (const cursor of cursors) checkType(context, cursor);
      checkEnd(context, list, pages);
      if (cursors[0] && typeof cursors[0] === 'string') await reuseCursor(context, list);
    }
  },
});

function checkType({ fault, stateless }: LiveCheck, nextCursor: unknown): void {
  if (nextCursor === null && !stateless) {
    const message = '`nextCursor` is null where it should be left out.';
    fault({ severity: 'warning', message, sent: { nextCursor } });
  } else if (typeof (nextCursor ?? '') !== 'string') {
    fault({ message: '`nextCursor` is not a string.', sent: { nextCursor } });
  }
}

function checkEnd(context: LiveCheck, { method }: ContractList, pages: Exchange[]): void {
  const { connection, fault, stateless } = context;
  const circles = irregularitiesOf(connection.wire, 'repeated-cursor').includes(method);
  const afterEmpty = pages.find(({ request }) => asObject(request.params).cursor === '');
  if (afterEmpty && (circles || 'error' in afterEmpty.response)) {
    const message = `\`${method}\` ends with an empty \`nextCursor\`, where it should be left out.`;
    fault({ severity: stateless ? 'error' : 'warning', message, sent: { nextCursor: '' } });
  } else if (circles) {
    const { nextCursor } = asObject(pages[0]?.response.result);
    const message = `A cursor of \`${method}\` comes round again, so the list never ends.`;
    fault({ message, sent: { nextCursor } });
  }
}

function reuseCursor(context: LiveCheck, list: ContractList): Promise<void> {
  const namesOn = ({ result }: Reply): string[] =>
    asArray(asObject(result)[list.member])
      .map((entry) => nameOf(entry, list))
      .sort();
  return onSpare(context, 'a cursor was used twice', async (spare) => {
    const cursor = asObject((await spare.request(list.method)).result).nextCursor;
    if (typeof cursor !== 'string') return;
    const first = await spare.request(list.method, { cursor });
    const second = await spare.request(list.method, { cursor });
    if (isDeepStrictEqual(namesOn(first), namesOn(second))) return;
    const message = `A cursor of \`${list.method}\` gives another page the second time.`;
    context.fault({ severity: 'warning', message, sent: shown(second) });
  });
}
