import { revisions } from '@mcpward/model';
import { liveRequirement } from '../../requirement';
import { pages } from '../../specification';

export const protocolVersion = liveRequirement({
  id: 'compliance/protocol-version',
  level: 'MUST',
  page: pages.versioning,
  summary: 'The server speaks a published revision of MCP.',
  help:
    'Clients disconnect from a server whose version they do not know. `protocolVersion` is the ' +
    `date of a revision (${revisions.join(', ')}), not the version of the server. Any other date ` +
    'is a warning, since it may be a draft or newer than this tool.',
  check({ connection: { protocolVersion: version }, revision, fault }) {
    if (version === revision) return;
    fault({
      pointer: '/protocolVersion',
      severity: /^\d{4}-\d\d-\d\d$/.test(version) ? 'warning' : 'error',
      message: `The protocol version is no published revision, so it is judged as ${revision}.`,
      sent: version,
    });
  },
});
