import { errorCodeOf, errorCodes, metaKeys } from '@mcpward/model';
import { ask } from '../../live/ask';
import { isServed, shown } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { liveRequirement } from '../../requirement';

const level = 'mcpward-no-such-level';

export const invalidLogLevel = liveRequirement({
  id: 'compliance/invalid-log-level',
  level: 'SHOULD',
  page: 'server/utilities/logging',
  capability: 'logging',
  summary: 'A log level that does not exist gets the error -32602.',
  help:
    'A client whose misspelt level is accepted gets all logs or none, and no hint why. Accept only ' +
    'the eight syslog levels, from `debug` to `emergency`. An error with another code is only a ' +
    'note, since the TypeScript SDK sends -32603 by default.',
  check: (context) =>
    onSpare(context, 'an invalid log level', async (spare) => {
      const reply = context.stateless
        ? await ask(spare, 'server/discover', {}, { meta: { [metaKeys.logLevel]: level } })
        : await ask(spare, 'logging/setLevel', { level });
      if (reply && errorCodeOf(reply) === errorCodes.invalidParams) return;
      context.fault({
        severity: reply && !isServed(reply) ? 'info' : 'warning',
        message: 'An invalid log level does not get the error -32602.',
        sent: reply && shown(reply),
      });
    }),
});
