import { defineRule } from '@mcpward/model';

export const expectedProtocolVersion = defineRule({
  id: 'compliance/expected-protocol-version',
  severity: 'error',
  summary: 'The revision in use is the one that `expect.protocol_version` names.',
  help:
    'An SDK upgrade can move a server to another revision, with other rules for errors and ' +
    'transports. If the move was meant, update `expect.protocol_version`. To check an older ' +
    'revision that the server also speaks, ask for it with `client.protocol`.',
  needs: 'connection',
  check({ connection: { protocolVersion: actual }, settings, report, skip }) {
    const expected = settings.expect?.protocol_version;
    if (expected === undefined) {
      skip('`expect.protocol_version` is not set.');
    } else if (actual !== expected) {
      const message = `The server speaks ${actual}, not the expected ${expected}.`;
      report({ pointer: '/protocolVersion', message, expected, actual });
    }
  },
});
