import { errorCodeOf, errorCodes } from '@mcpward/model';
import { askToEnd } from '../../live/ask';
import { inventedName, isServed, shown, undecided } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { liveRequirement } from '../../requirement';

export const unknownPrompt = liveRequirement({
  id: 'errors/unknown-prompt',
  level: 'SHOULD',
  page: 'server/prompts',
  capability: 'prompts',
  summary: 'A request for a prompt that does not exist gets the error -32602.',
  help:
    'Otherwise a client cannot tell a removed prompt from an empty one, or from a fault of the ' +
    'server. Look the name up first, and answer with -32602. An error with another code is only a ' +
    'note, since the Python SDK answers that way by default.',
  check: (context) =>
    onSpare(context, 'a request for an unknown prompt', async (spare) => {
      const reply = await askToEnd(spare, 'prompts/get', { name: inventedName(context.contract) });
      if (!reply) {
        context.fault({ message: 'A request for an unknown prompt is not answered.' });
      } else if (reply.unfinished) {
        context.skip(`Not checked: ${undecided}.`);
      } else if (isServed(reply)) {
        context.fault({ message: 'A prompt that does not exist is served.', sent: shown(reply) });
      } else if (errorCodeOf(reply) !== errorCodes.invalidParams) {
        const message = 'An unknown prompt gets an error other than -32602.';
        context.fault({ severity: 'info', message, sent: shown(reply) });
      }
    }),
});
