import { asObject, errorCodes } from '@mcpward/model';
import { exchangesOf } from '../../live/exchanges';
import { liveRequirement, statelessOnly } from '../../requirement';

const defined: number[] = [
  errorCodes.headerMismatch,
  errorCodes.missingClientCapability,
  errorCodes.unsupportedVersion,
];

export const reservedErrorCodes = liveRequirement({
  id: 'compliance/reserved-error-codes',
  level: 'MUST',
  page: 'basic',
  revisions: statelessOnly,
  summary: 'Errors use no code that the specification has reserved or retired.',
  help:
    'Clients act on the codes from -32020 to -32099, which belong to the specification, and -32002 ' +
    'is retired. Give errors of your own a code outside -32768 to -32000. The rest of -32000 to ' +
    '-32019 is a warning.',
  check(context) {
    const { fault } = context;
    for (const { response: sent } of exchangesOf(context)) {
      const { code } = asObject(sent.error);
      if (typeof code !== 'number' || code > -32000 || code < -32099) continue;
      if (defined.includes(code)) continue;
      const forbidden = code <= -32020 || code === errorCodes.resourceNotFound;
      const message = `The error code ${code} is ${forbidden ? 'reserved' : 'no longer meant for use'}.`;
      fault({ severity: forbidden ? 'error' : 'warning', message, sent });
    }
  },
});
