import { asArray, asObject, entriesOf, serverSubject } from '@mcpward/model';
import { contractRequirement } from '../../requirement';

export const iconSource = contractRequirement({
  id: 'schema/icon-source',
  level: 'unmarked',
  page: 'basic',
  revisions: { from: '2025-11-25' },
  summary: 'Every icon comes from an `https:` or `data:` URI.',
  help:
    'Clients must refuse icons from any other scheme, since `javascript:` or `file:` could run ' +
    "code or read the user's files. Serve the icon over HTTPS, or embed it as a `data:` URI.",
  check({ contract, fault }) {
    const server = { subject: serverSubject(contract), definition: asObject(contract.serverInfo) };
    for (const { subject, definition } of [server, ...entriesOf(contract)]) {
      const root = subject.kind === 'server' ? '/serverInfo' : '';
      for (const [index, icon] of asArray(definition.icons).entries()) {
        const { src } = asObject(icon);
        if (typeof src !== 'string' || /^(https|data):/i.test(src)) continue;
        const message = 'The icon is not an `https:` or `data:` URI, so clients refuse it.';
        fault({ subject, pointer: `${root}/icons/${index}/src`, message, sent: src });
      }
    }
  },
});
