import { asObject, effectiveHint, entriesOf, type Contract } from '@mcpward/model';
import { warningHints } from '@mcpward/model/internal';

type Tool = NonNullable<Contract['tools']>[number];

/**
 * A read-only tool that leaves out `openWorldHint: true` or `destructiveHint: true` has not changed,
 * since those are the defaults. Its pin keeps them, or it would become callable with no review.
 */
export function withPinnedWarnings(live: Contract, pinned: Contract = {}): Contract {
  const warnings = new Map(
    entriesOf(pinned, 'tool')
      .filter(({ definition }) => effectiveHint(definition, 'readOnlyHint'))
      .map(({ subject, definition }) => [subject.name, warningHints(definition)]),
  );
  const keepWarnings = (tool: Tool): Tool => {
    if (!effectiveHint(asObject(tool), 'readOnlyHint')) return tool;
    const kept = (warnings.get(tool.name) ?? []).map((hint) => [hint, true] as const);
    if (kept.length === 0) return tool;
    return { ...tool, annotations: { ...Object.fromEntries(kept), ...asObject(tool.annotations) } };
  };
  return live.tools ? { ...live, tools: live.tools.map(keepWarnings) } : live;
}
