import { setTimeout as sleep } from 'node:timers/promises';
import { isEventStream } from '@mcpward/model';
import { irregularitiesOf, httpExchangesOf } from '../../live/wire';
import { liveRequirement } from '../../requirement';
import { pages } from '../../specification';

/** A little more than a connection gives a stream to end. */
const lingerMs = 400;

export const httpStreams = liveRequirement({
  id: 'compliance/http-streams',
  level: 'SHOULD',
  page: pages.http,
  revisions: { from: '2025-03-26' },
  transports: ['http'],
  summary: 'An event stream ends after its response, and tells proxies not to buffer it.',
  help:
    'Each stream that stays open holds a connection, until the client runs out of them. End it ' +
    'once the response is written. From 2026-07-28, also send `X-Accel-Buffering: no`, or a ' +
    'reverse proxy holds progress back until the end.',
  async check({ connection: { wire }, stateless, fault }) {
    const streams = httpExchangesOf(wire).filter(
      ({ httpMethod, response }) => httpMethod === 'POST' && isEventStream(response),
    );
    if (streams.length > 0) await sleep(lingerMs);
    const [method] = irregularitiesOf(wire, 'stream-left-open');
    if (method !== undefined) {
      fault({ message: 'An event stream stays open after its response.', sent: method });
    }
    if (stateless && streams.some((s) => s.response.headers['x-accel-buffering'] !== 'no')) {
      fault({ message: 'An event stream lacks the header `X-Accel-Buffering: no`.' });
    }
  },
});
