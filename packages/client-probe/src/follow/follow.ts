import {
  asObject,
  errorCodeOf,
  errorCodes,
  isObject,
  listOf,
  type Ending,
  type FollowOptions,
  type JsonObject,
  type Reply,
} from '@mcpward/model';
import { Errand, stop, type Last, type Line } from './errand';
import { followTask, runsOnlyAsTask } from './tasks';

const mayAskForInput = ['tools/call', 'prompts/get', 'resources/read'];
/** The official client gives up here too. */
const mostRetries = 10;
/** A server that asks for nothing is waiting for something, so each retry comes this much later. */
const backOffMs = 60;

/** Sends a request, and goes on through requests for input and through a task until it has ended. */
export async function follow(
  line: Line,
  method: string,
  params: JsonObject | undefined,
  options: FollowOptions,
): Promise<Ending> {
  const isCall = method === 'tools/call';
  const asTask = isCall && (await runsOnlyAsTask(line, params?.name));
  const errand = new Errand(line, method, options);
  const last = await retry(errand, method, asTask ? { ...params, task: {} } : params);

  const result = asObject(last.result);
  const task = line.stateless ? result.resultType === 'task' && result : asTask && result.task;
  const end = isCall && isObject(task) ? await followTask(errand, task, last) : last;
  const unmet = unmetBy(end, errand);
  return {
    ...(unmet === undefined ? end : stop(end, 'capability', `a demand for ${unmet}`)),
    durationMs: errand.elapsedMs,
    gaveInput: errand.gaveInput,
  };
}

/** Repeats a request for as long as the server asks for something that can be given. */
async function retry(errand: Errand, method: string, params?: JsonObject): Promise<Last> {
  let reply = await errand.send(method, params);
  for (let retries = 0; ; retries++) {
    const { resultType, inputRequests, requestState } = asObject(reply.result);
    if (resultType !== 'input_required' || !mayAskForInput.includes(method)) return reply;
    if (retries === mostRetries)
      return stop(reply, 'input', `a request for more input, still after ${retries} retries`);
    const asks = Object.keys(asObject(inputRequests)).length > 0;
    const inputResponses = errand.respondTo(asObject(inputRequests));
    // With nothing to add, a retry would be the same call made twice.
    if (!inputResponses || (!asks && requestState === undefined))
      return stop(reply, 'input', 'a request for more input');
    if (!asks) await errand.line.pause(Math.min(retries * backOffMs, errand.remainingMs));
    const again = {
      ...params,
      ...(asks && { inputResponses }),
      ...(requestState !== undefined && { requestState }),
    };
    reply = await errand.send(method, again, 'It kept asking for the request to be sent again.');
  }
}

/** What the server refused the request for lack of. To demand what was declared is an error like any other. */
function unmetBy(reply: Reply, { line, capabilities }: Errand): string | undefined {
  const code = errorCodeOf(reply);
  if (!line.stateless) {
    return code === errorCodes.urlElicitationRequired ? 'a visit to a web page' : undefined;
  }
  if (code !== errorCodes.missingClientCapability) return undefined;
  const required = asObject(asObject(asObject(reply.error).data).requiredCapabilities);
  if (Object.keys(required).length === 0) return 'a client capability';
  const missing = missingFrom(capabilities, required);
  return missing.length > 0 ? `the client capability ${listOf(missing)}` : undefined;
}

function missingFrom(declared: JsonObject, required: JsonObject): string[] {
  return Object.entries(required).flatMap(([name, parts]) => {
    const own = Object.hasOwn(declared, name) ? declared[name] : undefined;
    if (own === undefined && name !== 'extensions') return [name];
    // An empty `elicitation` stands for forms.
    const has = name === 'elicitation' && !asObject(own).url ? { form: {} } : asObject(own);
    const lacking = Object.keys(asObject(parts)).filter((part) => !Object.hasOwn(has, part));
    return lacking.map((part) => `${name}.${part}`);
  });
}
