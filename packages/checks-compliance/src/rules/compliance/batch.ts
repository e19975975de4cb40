import { waitFor } from '../../live/ask';
import { shownResponse } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { listen } from '../../live/wire';
import { liveRequirement } from '../../requirement';

const ids = ['mcpward-batch-1', 'mcpward-batch-2'];

export const batch = liveRequirement({
  id: 'compliance/batch',
  level: 'MUST',
  severity: 'warning',
  page: 'basic',
  revisions: { from: '2025-03-26', to: '2025-03-26' },
  summary: 'Every request in a JSON-RPC batch is answered.',
  help:
    'Revision 2025-03-26, and no other, lets a client send an array of requests. Answer each, or ' +
    'move to a later revision. It is a warning, since the official SDKs ignore batches on stdio.',
  check: (context) =>
    onSpare(context, 'a batch', async (spare) => {
      const received = listen(spare);
      const pings = ids.map((id) => ({ jsonrpc: '2.0', id, method: 'ping' }));
      const response = await spare.sendRaw(JSON.stringify(pings));
      const answered = (): boolean => ids.every((id) => received().some((m) => m.id === id));
      await waitFor(context, spare, answered);
      if (answered()) return;
      const message = 'A batch of two pings is not answered in full.';
      context.fault({ message, sent: response && shownResponse(response) });
    }),
});
