import { createHash } from 'node:crypto';
import { digestContract } from '@mcpward/canonicalize';
import { digestSnapshot } from '@mcpward/lockfile/internal';
import { compareText, stringifyJson, type Snapshot } from '@mcpward/model';
import type { Observed } from '../policy/observed';

/** A pinned server against the live one. A server that left the config has no live side. */
export interface Comparison {
  name: string;
  pinned: Snapshot;
  live?: Snapshot;
  observed: readonly Observed[];
}

/**
 * Names a set of changes, so that accepting it can accept nothing else. Concrete resources come and
 * go between the review and its acceptance, so they count only through what was found in them.
 */
export function reviewIdOf(comparisons: readonly Comparison[]): string | undefined {
  const reviewed = [...comparisons]
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap(({ name, pinned, live, observed }) => {
      const shown = observed.filter(
        ({ change, unreviewed }) => unreviewed ?? (change && change.class !== 'resources_changed'),
      );
      if (shown.length === 0) return [];
      return [
        name,
        digestSnapshot(pinned),
        live && [digestContract({ ...live.contract, resources: [] }), live.identity],
        shown
          .map(({ finding }) =>
            digestOf([
              finding.id,
              finding.subject,
              finding.pointer,
              finding.message,
              valueOf(finding),
            ]),
          )
          .sort(),
      ];
    });
  // 128 bits, so that a server cannot prepare two contracts with one id.
  return reviewed.length > 0 ? digestOf(reviewed).slice(0, 32) : undefined;
}

/** The values that the contract's digest does not cover. */
function valueOf({ id, subject, actual, evidence }: Observed['finding']): unknown {
  return subject.kind === 'resource' || id.endsWith('output_shape_change')
    ? [actual, evidence]
    : undefined;
}

function digestOf(value: unknown): string {
  return createHash('sha256').update(stringifyJson(value)).digest('hex');
}
