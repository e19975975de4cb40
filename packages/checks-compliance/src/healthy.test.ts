import { healthyV1, healthyV2 } from '@mcpward/fixtures/servers';
import { revisions } from '@mcpward/model';
import { describe, expect, test } from 'vitest';
import { check, malformed, verdicts } from '../test/check';
import { legacy, stateless } from '../test/red-cases';

describe.concurrent.for(['stdio', 'http'] as const)('over %s', (transport) => {
  test.for([
    ['SDK 1.x', healthyV1, 'auto'],
    ['SDK 2.x', healthyV2, 'auto'],
    ['SDK 2.x in the legacy era', healthyV2, legacy],
  ] as const)('the healthy server on %s has no finding', async ([, server, protocol]) => {
    expect(verdicts(await check(server, { transport, client: { protocol } }))).toEqual([]);
  });

  test.for([...revisions, `${legacy},${stateless}`])(
    'the malformed server has none in %s when it is given no fault',
    async (revision) => {
      const server = malformed('--revisions', revision, '--token', 'right');
      expect(verdicts(await check(server, { transport, token: 'right' }))).toEqual([]);
    },
  );
});
