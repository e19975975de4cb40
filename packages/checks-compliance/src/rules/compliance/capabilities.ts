import { asArray, asObject, contractLists } from '@mcpward/model';
import { tryMethod } from '../../live/ask';
import { exchangesOf } from '../../live/exchanges';
import { shown } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { declares, liveRequirement, type LiveCheck } from '../../requirement';
import { mismatches } from '../../shape';
import { capabilitiesShape } from '../../shapes';
import { pages } from '../../specification';

export const capabilities = liveRequirement({
  id: 'compliance/capabilities',
  level: 'MUST',
  page: pages.opening,
  summary:
    'The server declares the capabilities that it serves, and serves those that it declares.',
  help:
    'Clients ask only for what is declared, so undeclared tools, prompts or resources are never ' +
    'seen, and a declared list that fails shows as an error at every start. Declare each as an ' +
    'object, such as "tools": {}, and answer its list method, if only with an empty list. A list ' +
    'of prompts or resources that gets -32601 is a warning before 2026-07-28, as is a missing list ' +
    'of resource templates. If a declared list fails in any other way, the server cannot be checked.',
  async check(context) {
    const shape = { 'capabilities!': capabilitiesShape };
    for (const mismatch of mismatches(context.connection.handshake, shape)) context.fault(mismatch);
    checkDeclaredLists(context);
    await checkUndeclaredLists(context);
  },
});

function checkDeclaredLists(context: LiveCheck): void {
  const firstPages = exchangesOf(context).filter(
    ({ request }) => !('cursor' in asObject(request.params)),
  );
  for (const { kind, method, capability } of contractLists) {
    const listings = firstPages.filter(({ request }) => request.method === method);
    const [first] = listings;
    const served = listings.some(({ response }) => 'result' in response);
    if (!first || served || !declares(context, capability)) continue;
    context.fault({
      pointer: `/capabilities/${capability}`,
      page: `server/${capability}`,
      severity: context.stateless && kind !== 'resourceTemplate' ? 'error' : 'warning',
      message: `The server declares \`${capability}\`, but refuses \`${method}\`.`,
      sent: first.response,
    });
  }
}

async function checkUndeclaredLists(context: LiveCheck): Promise<void> {
  const undeclared = contractLists.filter(({ capability }) => !declares(context, capability));
  if (undeclared.length === 0) return;
  await onSpare(context, 'a request for a list that it does not declare', async (spare) => {
    const replies = await Promise.all(
      undeclared.map(({ method }) => tryMethod(context, spare, method)),
    );
    for (const [index, { member, capability }] of undeclared.entries()) {
      const reply = replies[index];
      if (!reply || asArray(asObject(reply.result)[member]).length === 0) continue;
      context.fault({
        pointer: '/capabilities',
        page: `server/${capability}`,
        message: `The server lists ${capability} without declaring the capability.`,
        sent: shown(reply),
      });
    }
  });
}
