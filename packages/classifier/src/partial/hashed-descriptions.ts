import { canonicalProse, hashText } from '@mcpward/canonicalize/internal';
import {
  entriesOf,
  type Change,
  type Contract,
  type JsonObject,
  type Snapshot,
} from '@mcpward/model';
import type { HashedDescription } from '@mcpward/model/internal';
import { both, evidence, unionOf, type Pair } from '../difference';

/** The changes to descriptions that one snapshot or both hold only as a hash. */
export function hashedDescriptionChanges(snapshots: Pair<Snapshot>): Change[] {
  const hashes = both(snapshots, hashesByTool);
  if (hashes.before.size + hashes.after.size === 0) return [];
  const tools = both(snapshots, ({ contract }) => toolsByName(contract));
  const changes: Change[] = [];
  for (const name of unionOf(both(hashes, (byTool) => byTool.keys()))) {
    if (!tools.before.has(name) || !tools.after.has(name)) continue;
    const texts = both(tools, (byName) => byName.get(name)?.description);
    const { before, after } = both(hashes, (byTool) => byTool.get(name));
    const isSame =
      before && after
        ? before.hash === after.hash
        : matchesHash(texts.after, before) || matchesHash(texts.before, after);
    if (isSame) continue;
    changes.push({
      class: 'description_changed',
      subject: { kind: 'tool', name },
      pointer: '/description',
      message: `description changed (the ${before ? 'pinned' : 'new'} one is held only as a hash)`,
      ...evidence(texts),
    });
  }
  return changes;
}

export function matchesHash(description: unknown, hashed: HashedDescription | undefined): boolean {
  const text = description ?? '';
  if (hashed === undefined || typeof text !== 'string') return false;
  return hashText(hashed.of === 'raw' ? text : canonicalProse(text)) === hashed.hash;
}

export function hashesByTool({ hashedDescriptions }: Snapshot): Map<string, HashedDescription> {
  return new Map(hashedDescriptions?.map((hashed) => [hashed.tool, hashed]));
}

export function toolsByName(contract: Contract): Map<string, JsonObject> {
  return new Map(
    entriesOf(contract, 'tool').map(({ subject, definition }) => [subject.name, definition]),
  );
}
