import { entriesOf } from '@mcpward/model';
import { contractRequirement } from '../../requirement';

const scheme = /^[a-z][a-z\d+.-]*:/i;
const needsEncoding = /[^\w.~:/?#[\]@!$&'()*+,;=%-]|%(?![\da-f]{2})/i;
const expression = /\{[^{}]+\}/g;

export const resourceUri = contractRequirement({
  id: 'schema/resource-uri',
  level: 'MUST',
  page: 'server/resources',
  revisions: { from: '2025-06-18' },
  summary: 'Resource URIs and URI templates are well formed.',
  help:
    'A client that parses the URI rejects the list, or asks for another address than the one that ' +
    'was listed. Start each URI with a scheme, such as `notes://`, and close every brace of a ' +
    'template. Spaces and other characters that RFC 3986 wants percent-encoded are a warning, ' +
    'since the official SDKs pass them on as they are.',
  check({ contract, fault }) {
    for (const { subject, definition } of entriesOf(contract, 'resource')) {
      const { uri } = definition;
      if (typeof uri !== 'string') continue;
      const place = { subject, pointer: '/uri', sent: uri };
      if (!scheme.test(uri)) {
        fault({ ...place, message: 'The URI does not start with a valid scheme.' });
      } else if (needsEncoding.test(uri)) {
        const message = 'The URI has characters that must be percent-encoded.';
        fault({ ...place, severity: 'warning', message });
      }
    }
    for (const { subject, definition } of entriesOf(contract, 'resourceTemplate')) {
      const { uriTemplate } = definition;
      if (typeof uriTemplate === 'string' && /[{}]/.test(uriTemplate.replace(expression, ''))) {
        const message = 'The URI template has an empty, nested or unclosed expression.';
        fault({ subject, pointer: '/uriTemplate', message, sent: uriTemplate });
      }
    }
  },
});
