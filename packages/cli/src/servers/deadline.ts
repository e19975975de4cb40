import { McpwardError } from '@mcpward/model';
import type { Server } from './server';

/** Runs a task with a signal that aborts `timeouts.run_ms` after the command began, or after its grace. */
export async function withDeadline<Value>(
  { settings }: Server,
  { startedAt, graceMs = 0 }: { startedAt: number; graceMs?: number },
  task: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const { run_ms: runMs = 300_000 } = settings.timeouts ?? {};
  const deadline = new AbortController();
  const reason = new McpwardError(`The run took longer than timeouts.run_ms (${runMs} ms).`, {
    remedy: 'Raise timeouts.run_ms, or split the servers with --shard.',
  });
  const remaining = Math.max(Math.min(graceMs, runMs), startedAt + runMs - performance.now());
  const timer = setTimeout(() => deadline.abort(reason), remaining);
  try {
    return await task(deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}
