import { defineRule, plural } from '@mcpward/model';
import { judgeTimes } from './judge-times';

export const latencySummary = defineRule({
  id: 'latency/summary',
  severity: 'error',
  needs: 'timings',
  summary: 'The p95 of all calls together is within the global budget.',
  help: 'Pools the samples of the tools that have no budget of their own. If no tool could be timed, the budget has checked nothing: list one under `checks.latency.tools`.',
  check(context) {
    const { measured, budgetMs } = context.timings;
    const pooled = measured.filter(({ ownBudgetMs }) => ownBudgetMs === undefined);

    if (measured.length === 0) {
      context.cannotCheck({
        message: 'No tool could be timed, so the budget checked nothing.',
        remedy: 'List a tool and its `args` under `checks.latency.tools`.',
      });
    } else if (pooled.length === 0) {
      context.skip('Every timed tool has its own budget.');
    } else {
      const samplesMs = pooled.flatMap((measurement) => measurement.samplesMs);
      const { isOver, message, latency } = judgeTimes(samplesMs, budgetMs);
      const record = isOver ? context.report : context.pass;
      record({ message: `Across ${plural(pooled.length, 'tool')}, ${message}`, latency });
    }
  },
});
