import { plural, type Latency } from '@mcpward/model';

/** Below this many samples, the nearest-rank p95 is simply the slowest. */
const samplesForP95 = 20;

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
