import { asObject, contractLists } from '@mcpward/model';
import { answersOf, isComplete } from '../../live/exchanges';
import { liveRequirement, statelessOnly } from '../../requirement';
import { integer, kind, mismatches, oneOf } from '../../shape';

const cacheable = [
  'server/discover',
  'resources/read',
  ...contractLists.map((list) => list.method),
];
const shape = {
  'ttlMs!': kind('an integer of 0 or more', (value) => integer(value) && Number(value) >= 0),
  'cacheScope!': oneOf('public', 'private'),
};

export const cacheHints = liveRequirement({
  id: 'compliance/cache-hints',
  level: 'MUST',
  page: 'server/utilities/caching',
  revisions: statelessOnly,
  summary: 'Lists, discovery and resource reads say how long they may be cached, and by whom.',
  help:
    'The official client rejects a list without `ttlMs` and `cacheScope`. If in doubt, send ' +
    '"ttlMs": 0 and "cacheScope": "private", and give all pages of a list the same scope.',
  check(context) {
    const { fault } = context;
    const scopes = new Map<string, unknown>();
    for (const { method, request, result, response: sent } of answersOf(context)) {
      if (!cacheable.includes(method) || !isComplete(result)) continue;
      for (const { message } of mismatches(result, shape)) {
        fault({ message: `In a result that can be cached, ${message}`, sent });
      }
      if (!('cursor' in asObject(request.params))) {
        scopes.set(method, result.cacheScope);
      } else if (scopes.has(method) && scopes.get(method) !== result.cacheScope) {
        fault({ message: 'The pages of one list differ in `cacheScope`.', sent });
      }
    }
  },
});
