import { entriesOf, errorCodeOf, errorCodes } from '@mcpward/model';
import { askToEnd } from '../../live/ask';
import { inventedName, isServed, shown, undecided } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { liveRequirement } from '../../requirement';

export const missingResource = liveRequirement({
  id: 'errors/missing-resource',
  level: 'SHOULD',
  page: 'server/resources',
  capability: 'resources',
  summary: 'Reading a resource that does not exist gets the error for a missing resource.',
  help:
    'Empty contents look like an empty file, and another code looks like a fault of the server. ' +
    'Answer with -32602 from 2026-07-28, where anything else is an error, and with -32002 before. ' +
    'There another code is only a note, since the official SDKs send one by default.',
  async check(context) {
    const { contract, stateless, fault } = context;
    if (entriesOf(contract, 'resourceTemplate').some(({ subject }) => subject.name[0] === '{')) {
      context.skip('A template of this server may match any URI.');
      return;
    }
    const code = stateless ? errorCodes.invalidParams : errorCodes.resourceNotFound;
    await onSpare(context, 'a request for a missing resource', async (spare) => {
      const reply = await askToEnd(spare, 'resources/read', {
        uri: `${inventedName(contract)}://x`,
      });
      if (!reply) {
        fault({ message: 'A request for a missing resource is not answered.' });
      } else if (reply.unfinished) {
        context.skip(`Not checked: ${undecided}.`);
      } else if (isServed(reply)) {
        const message = 'A resource that does not exist is served.';
        fault({ severity: stateless ? 'error' : 'warning', message, sent: shown(reply) });
      } else if (errorCodeOf(reply) !== code) {
        const message = `A missing resource gets an error other than ${code}.`;
        fault({ severity: stateless ? 'error' : 'info', message, sent: shown(reply) });
      }
    });
  },
});
