import { asObject, type MaskedValue, type Snapshot } from '@mcpward/model';
import { snapshotParts } from '@mcpward/model/internal';
import {
  anyObject,
  count,
  described,
  hash,
  mapOf,
  oneOf,
  optional,
  pairsOf,
  record,
  setOf,
  unlessEmpty,
  type Codec,
} from './codec';
import {
  definitions,
  fromDefinitions,
  serverAt,
  toDefinitions,
  type Definitions,
} from './definitions';
import { digestServer } from './digest';
import { identity } from './identity';

const maskedValue = record<MaskedValue>({
  inClear: described(
    "The value is one of the server's own words, so it was left as it is.",
    optional(oneOf([true])),
  ),
  literal: described('How often the server wrote the placeholder itself.', optional(count)),
  length: optional(count),
  digest: described('Of a plain value, such as a region. Never of a secret.', optional(hash)),
});

type ServerEntry = Omit<
  Snapshot,
  'contract' | 'hashedDescriptions' | 'inspections' | 'plainContract'
> &
  Definitions & { digest: string };

/** To store another member of `Snapshot`, add its row here and run `npm run generate`. */
const entry = record<ServerEntry>({
  digest: described(
    "Of this object in RFC 8785 form, without this member and without each entry's `definition`.",
    hash,
  ),
  unrecorded: described(
    'Parts that were never recorded, and so are skipped.',
    unlessEmpty(setOf(oneOf(snapshotParts))),
  ),
  identity: described(
    'Which code answers. Empty for a first-party script with no `pin`.',
    optional(identity),
  ),
  maskedValues: described(
    'By name: each variable or secret whose value the contract held.',
    unlessEmpty(mapOf(maskedValue)),
  ),
  ...definitions,
  outputShapes: described(
    'By tool: a JSON Schema inferred from real results.',
    unlessEmpty(pairsOf('tool', 'schema', anyObject)),
  ),
});

/** A server's entry. Its digest covers every other member. */
export const server: Codec<Snapshot> = {
  schema: entry.schema,
  read: (stored) => {
    const { digest, ...members } = entry.read(stored);
    if (digestServer(stored.object()) !== digest) {
      stored.mismatch(
        `${serverAt(stored.path)} does not match its digest, so an entry was added, removed or changed`,
      );
    }
    const others = Object.entries(members).filter(([key]) => !(key in definitions));
    return { ...fromDefinitions(members), ...Object.fromEntries(others) };
  },
  write: (snapshot) => {
    const stored = asObject(entry.write({ ...snapshot, ...toDefinitions(snapshot), digest: '' }));
    return { ...stored, digest: digestServer(stored) };
  },
};
