import type { RuleContext, Timings } from '@mcpward/model';
import { chooseCalls, type CallChoice, type ListedCall } from './choose-calls';
import { sample } from './sample';

/** As under `checks.latency`. */
export interface LatencySettings extends CallChoice<ListedCall & { p95_budget_ms?: number }> {
  samples?: number;
  p95_budget_ms?: number;
}

/** The fact `timings`: times the listed tools, and those that are safe to call. */
export async function collectTimings(
  {
    connection,
    contract,
    whyNotCallable,
  }: Pick<RuleContext<'connection'>, 'connection' | 'contract' | 'whyNotCallable'>,
  settings: LatencySettings = {},
  onProgress?: (text: string) => void,
): Promise<Timings> {
  if (connection.endReason) throw connection.endReason;
  const { samples = 5, p95_budget_ms: budgetMs = 1000 } = settings;
  const { calls, skipped, failed } = chooseCalls(
    contract,
    settings,
    whyNotCallable,
    'checks.latency.tools',
  );
  const measured: Timings['measured'] = [];

  for (const [index, call] of calls.entries()) {
    const { tool, args, listed } = call;
    onProgress?.(`Timing ${tool} (${index + 1} of ${calls.length})`);
    const durations: number[] = [];
    const failure = await sample(connection, call, samples + 1, ({ durationMs }) => {
      durations.push(Math.round(durationMs * 100) / 100);
    });
    const [, ...samplesMs] = durations; // The first call only warms up.
    if (!failure) measured.push({ tool, args, samplesMs, ownBudgetMs: listed?.p95_budget_ms });
    else if (listed || !failure.refused) failed.push({ tool, reason: failure.reason });
    else skipped.push({ tool, reason: `with generated arguments, ${failure.reason}` });
  }
  return { budgetMs, measured, skipped, failed };
}
