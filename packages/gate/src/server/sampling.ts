import type { Finding, Snapshot } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { shapeRule } from '../command-rules';

interface Sampling extends Record<
  'skipped' | 'failed',
  readonly { tool: string; reason: string }[]
> {
  shapes: readonly { tool: string }[];
}

/** Names each tool whose result shape cannot be compared. */
export function samplingFindings(
  name: string,
  { shapes, skipped, failed }: Sampling,
  pinned?: Snapshot,
): Finding[] {
  const pinnedTools = new Set(pinned?.outputShapes?.map(({ tool }) => tool));
  const unpinned = pinned ? shapes.filter(({ tool }) => !pinnedTools.has(tool)) : [];
  const about = (kind: 'skip' | 'error', tool: string, message: string): Finding =>
    createFinding(kind, shapeRule, name, { subject: { kind: 'tool', name: tool }, message });
  return [
    ...failed.map(({ tool, reason }) =>
      about('error', tool, `No result shape could be inferred: ${reason}`),
    ),
    ...skipped.map(({ tool, reason }) =>
      about('skip', tool, `Result shape not sampled: ${reason}.`),
    ),
    ...unpinned.map(({ tool }) =>
      about('skip', tool, 'There is no pinned result shape to compare with.'),
    ),
  ];
}
