import { asArray, plural } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';

export const toolCount = portabilityRule({
  id: 'portability/tool-count',
  summary: 'All servers together have no more tools than clients take.',
  why:
    'Clients cap the number of tools over all of their servers, and past the cap they drop ' +
    'tools or refuse to send the request.',
  remedy: 'Offer fewer tools, or let users choose sets of them.',
  find: ({ contract, peers }, { most }) => {
    const counts = [contract, ...Object.values(peers)].map(({ tools }) => asArray(tools).length);
    const total = counts.reduce((sum, count) => sum + count);
    if (counts[0] === 0 || total <= most) return [];
    return [
      {
        what: `Having more than ${most} tools over all servers`,
        pointer: '/tools',
        evidence: plural(total, 'tool'),
      },
    ];
  },
});
