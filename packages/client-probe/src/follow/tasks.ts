import { asObject, isObject, type JsonObject, type Reply } from '@mcpward/model';
import { stop, type Errand, type Last, type Line } from './errand';

const usualPollMs = 250;
const shortestPollMs = 20;

/** In 2025-11-25 the client must ask for a task, and may only if the server and the tool say so. */
export async function runsOnlyAsTask(line: Line, name: unknown): Promise<boolean> {
  const { tools } = asObject(asObject(line.serverCapabilities.tasks).requests);
  if (line.stateless || !asObject(tools).call || typeof name !== 'string') return false;
  return asObject((await line.toolNamed(name))?.execution).taskSupport === 'required';
}

/** What the call itself would have been answered with. A task that is given up is cancelled. */
export async function followTask(errand: Errand, task: JsonObject, created: Reply): Promise<Last> {
  const { taskId } = task;
  if (typeof taskId !== 'string') return stop(created, 'task', 'a task that has no id');
  try {
    const last = await poll(errand, taskId);
    if (last.unfinished?.cause === 'input') await errand.cancel(taskId);
    return last;
  } catch (error) {
    await errand.cancel(taskId);
    throw error;
  }
}

async function poll(errand: Errand, taskId: string): Promise<Last> {
  const answered = new Set<string>();
  const send = (method: string, params?: JsonObject): Promise<Reply> =>
    errand.send(method, { taskId, ...params }, 'It started a task, which had not ended by then.');

  for (let task: JsonObject | undefined; ;) {
    if (task) await errand.line.pause(delayFor(task, errand));
    const reply = await send('tasks/get');
    if (!isObject(reply.result)) return stop(reply, 'task', 'a task that could not be looked up');
    task = reply.result;
    if (task.status === 'working') continue;
    if (task.status === 'cancelled') return stop(reply, 'task', 'a task that it then cancelled');
    // In 2025-11-25 this waits for the end, and the server asks for any input meanwhile.
    if (!errand.line.stateless) return send('tasks/result');
    if (task.status !== 'input_required') return outcomeOf(task, reply);

    // A request can still be listed for a while after it was answered.
    const open = Object.entries(asObject(task.inputRequests)).filter(([key]) => !answered.has(key));
    if (open.length === 0) continue;
    const inputResponses = errand.respondTo(Object.fromEntries(open));
    if (!inputResponses) return stop(reply, 'input', 'a request for more input');
    const update = await send('tasks/update', { inputResponses });
    if (update.result === undefined) return stop(update, 'task', 'a task that refused its input');
    for (const [key] of open) answered.add(key);
  }
}

/** As the server asks, but soon enough to see an end that comes before the time-out. */
function delayFor({ pollIntervalMs, pollInterval }: JsonObject, { remainingMs }: Errand): number {
  const asked = pollIntervalMs ?? pollInterval;
  const wanted = typeof asked === 'number' ? asked : usualPollMs;
  return Math.max(shortestPollMs, Math.min(wanted, remainingMs / 2));
}

function outcomeOf({ status, result, error }: JsonObject, reply: Reply): Last {
  if (status === 'completed' && isObject(result)) return { ...reply, result };
  if (status === 'failed' && isObject(error)) return { ...reply, result: undefined, error };
  return stop(reply, 'task', 'a task that ended with neither a result nor an error');
}
