import { defineRule } from '@mcpward/model';
import { judgeTimes } from './judge-times';

export const toolLatency = defineRule({
  id: 'latency/tool',
  severity: 'error',
  needs: 'timings',
  summary: "Each tool's p95 is within its budget.",
  help: 'An agent waits for every call. Each listed or read-only tool is called once to warm up, then `samples` times. Give a tool that is slow by nature its own `p95_budget_ms` under `checks.latency.tools`.',
  check(context) {
    const { measured, skipped, failed, budgetMs } = context.timings;

    for (const { tool: name, args, samplesMs, ownBudgetMs } of measured) {
      const { isOver, ...finding } = judgeTimes(samplesMs, ownBudgetMs ?? budgetMs);
      const record = isOver ? context.report : context.pass;
      record({ ...finding, subject: { kind: 'tool', name }, arguments: args });
    }
    for (const { tool: name, reason } of skipped) {
      context.skip(`Not timed: ${reason}.`, { kind: 'tool', name });
    }
    for (const { tool: name, reason } of failed) {
      context.cannotCheck({
        subject: { kind: 'tool', name },
        message: `Could not be timed: ${reason}.`,
        remedy: 'List the tool under `checks.latency.tools`, with `args` that succeed every time.',
      });
    }
    if (measured.length + skipped.length + failed.length === 0)
      context.skip('The server has no tools.');
  },
});
