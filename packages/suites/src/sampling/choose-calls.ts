import { isObject, type Contract, type JsonObject } from '@mcpward/model';
import { validExample } from '@mcpward/schema';
import { toolsByName } from '../tools-by-name';

export interface ListedCall {
  name: string;
  args?: JsonObject;
}

/** The keys that `checks.latency` and `checks.drift.output` share. */
export interface CallChoice<Listed extends ListedCall = ListedCall> {
  tools?: readonly Listed[];
  call_readonly?: boolean;
  call_all?: boolean;
}

interface ChosenCall<Listed> {
  tool: string;
  args: JsonObject;
  /** The user's entry. Without one, the arguments are a guess that the tool may well refuse. */
  listed?: Listed;
}

export interface ToolReason {
  tool: string;
  reason: string;
}

export interface ChosenCalls<Listed> {
  calls: ChosenCall<Listed>[];
  skipped: ToolReason[];
  /** Listed tools that cannot be called. */
  failed: ToolReason[];
}

/** Decides which tools may be called for a measurement, and with what. `listKey` is where the config lists them. */
export function chooseCalls<Listed extends ListedCall>(
  contract: Contract,
  { tools = [], call_readonly = true, call_all = false }: CallChoice<Listed>,
  whyNotCallable: (tool: string) => string | undefined,
  listKey: string,
): ChosenCalls<Listed> {
  const chosen: ChosenCalls<Listed> = { calls: [], skipped: [], failed: [] };
  const definitions = toolsByName(contract);
  const add = (tool: string, definition: JsonObject, listed?: Listed): void => {
    const args = listed?.args ?? validExample(definition.inputSchema ?? { type: 'object' })?.value;
    const reason = 'no arguments could be generated from its schema';
    if (isObject(args)) chosen.calls.push({ tool, args, listed });
    else (listed ? chosen.failed : chosen.skipped).push({ tool, reason });
  };

  for (const listed of tools) {
    const definition = definitions.get(listed.name);
    if (definition) add(listed.name, definition, listed);
    else chosen.failed.push({ tool: listed.name, reason: 'the server has no such tool' });
  }
  const named = new Set(tools.map(({ name }) => name));
  for (const [tool, definition] of definitions) {
    if (named.has(tool)) continue;
    const reason = call_readonly ? whyNotCallable(tool) : '`call_readonly` is off';
    if (call_all || reason === undefined) add(tool, definition);
    else chosen.skipped.push({ tool, reason: `${reason}. To call it, list it in \`${listKey}\`` });
  }
  return chosen;
}
