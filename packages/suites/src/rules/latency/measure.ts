import { plural, type Connection, type ConnectionRuleContext, type Latency } from '@mcpward/model';
import {
  chooseCalls,
  type CallChoice,
  type ListedCall,
  type ToolReason,
} from '../../sampling/choose-calls';
import { sample } from '../../sampling/sample';

interface LatencyOptions extends CallChoice<ListedCall & { p95_budget_ms?: number }> {
  samples?: number;
  p95_budget_ms?: number;
  onProgress?: (text: string) => void;
}

export interface Measurements {
  budgetMs: number;
  measured: { tool: string; args: unknown; samplesMs: number[]; ownBudgetMs?: number }[];
  skipped: ToolReason[];
  failed: ToolReason[];
}

/** Below this many samples, the nearest-rank p95 is simply the slowest. */
const samplesForP95 = 20;

/** What `latency/tool` measured last, until `latency/summary` takes it. */
export const unsummarized = new WeakMap<Connection, Measurements>();

export async function measure(context: ConnectionRuleContext): Promise<Measurements> {
  const options: LatencyOptions = context.options;
  const { samples = 5, p95_budget_ms: budgetMs = 1000, onProgress } = options;
  const { calls, skipped, failed } = chooseCalls(
    context.contract,
    options,
    context.whyNotCallable,
    'checks.latency.tools',
  );
  const measured: Measurements['measured'] = [];

  for (const [index, call] of calls.entries()) {
    const { tool, args, listed } = call;
    onProgress?.(`Timing ${tool} (${index + 1} of ${calls.length})`);
    const durations: number[] = [];
    const failure = await sample(context.connection, call, samples + 1, ({ durationMs }) => {
      durations.push(Math.round(durationMs * 100) / 100);
    });
    const [, ...samplesMs] = durations; // The first call only warms up.
    if (!failure) measured.push({ tool, args, samplesMs, ownBudgetMs: listed?.p95_budget_ms });
    else if (listed || !failure.refused) failed.push({ tool, reason: failure.reason });
    else skipped.push({ tool, reason: `with generated arguments, ${failure.reason}` });
  }
  return { budgetMs, measured, skipped, failed };
}

/** Percentiles by nearest rank, so that each is a time that was really measured. */
export function judgeTimes(
  samplesMs: number[],
  budgetMs: number,
): { message: string; latency: Latency; isOver: boolean } {
  const sorted = samplesMs.toSorted((a, b) => a - b);
  const [p50Ms = 0, p95Ms = 0] = [50, 95].map(
    (rank) => sorted[Math.ceil((rank * sorted.length) / 100) - 1],
  );
  const isOver = p95Ms > budgetMs;
  const caveat =
    sorted.length < samplesForP95 ? ', too few for a true p95, so the slowest stands for it' : '';
  return {
    isOver,
    message: `p95 ${p95Ms} ms is ${isOver ? 'over' : 'within'} the budget of ${budgetMs} ms (p50 ${p50Ms} ms; ${plural(sorted.length, 'sample')}${caveat}).`,
    latency: { samplesMs, p50Ms, p95Ms, budgetMs },
  };
}
