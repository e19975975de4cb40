import { asObject, errorCodes } from '@mcpward/model';
import { roundTrip } from '../../live/ask';
import { isUnaskedOn } from '../../live/exchanges';
import { shownResponse } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { listen } from '../../live/wire';
import { liveRequirement } from '../../requirement';

export const parseError = liveRequirement({
  id: 'compliance/parse-error',
  level: 'unmarked',
  page: 'basic',
  summary: 'The server survives broken JSON, and answers it with the error -32700.',
  help:
    'One damaged message should not end a session. Catch the failure to parse, answer with -32700 ' +
    'and "id": null, and read on. Ignoring the message is only a note, since the official SDKs do ' +
    'that on stdio.',
  check: (context) =>
    onSpare(context, 'broken JSON', async (spare) => {
      const received = listen(spare);
      const http = await spare.sendRaw('{"jsonrpc":"2.0",}');
      await roundTrip(context, spare);
      // Not only under a null id: over HTTP, the Python SDK makes one up.
      const answer = received().find(isUnaskedOn(spare));
      if (asObject(answer?.error).code === errorCodes.parse) return;
      const sent = answer ?? (http && shownResponse(http));
      context.fault({
        severity: answer || (http && http.status >= 500) ? 'warning' : 'info',
        message: `Broken JSON ${sent ? 'does not get' : 'is ignored, without'} the error -32700.`,
        sent,
      });
    }),
});
