import { askToEnd } from '../../live/ask';
import { isServed, shown, undecided } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { liveRequirement } from '../../requirement';

export const malformedCall = liveRequirement({
  id: 'errors/malformed-call',
  level: 'unmarked',
  page: 'server/tools',
  revisions: { from: '2025-11-25' },
  capability: 'tools',
  summary: 'A call that names no tool gets a protocol error.',
  help:
    'Such a call is a bug in the client, which the model cannot correct, so it does not belong in ' +
    'a result. Check the shape of `params` before dispatching, and answer with the error -32602.',
  check: (context) =>
    onSpare(context, 'a call that names no tool', async (spare) => {
      const reply = await askToEnd(spare, 'tools/call', { arguments: {} });
      if (!reply) {
        context.fault({ message: 'A call that names no tool is not answered.' });
      } else if (reply.unfinished) {
        context.skip(`Not checked: ${undecided}.`);
      } else if (isServed(reply)) {
        const message = 'A call that names no tool gets a result, not a protocol error.';
        context.fault({ message, sent: shown(reply) });
      }
    }),
});
