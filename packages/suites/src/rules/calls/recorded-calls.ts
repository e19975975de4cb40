import {
  defineRule,
  McpwardError,
  plural,
  type JsonObject,
  type Location,
  type Rule,
  type RuleContext,
  type RuleInfo,
} from '@mcpward/model';
import { addTo } from '../../json';
import { toolsByName } from '../../tools-by-name';
import { readRecording, type Recording } from '../../recording/read';

type LocatedCall = Recording['calls'][number] & { location: Location };

interface Problem {
  message: string;
  undecided?: boolean;
}

interface CallRule extends RuleInfo {
  /** Gives the judge of one tool's calls. `tool` is undefined if the server no longer has it. */
  judgeFor: (tool: JsonObject | undefined) => (call: LocatedCall) => Problem[];
}

/** A rule over the recorded calls. Calls with the same problem are one finding, at the first of them. */
export function defineCallRule({ judgeFor, ...info }: CallRule): Rule {
  return defineRule({
    ...info,
    async check(context) {
      const files = filesOf(context.options);
      if (files.length === 0) context.skip('No recordings are listed under `calls`.');
      const tools = toolsByName(context.contract);
      for (const file of files) {
        // `calls/recording` says, once, why a file is of no use.
        const { calls } = await recordedCallsTo(context.server, file).catch(() => ({ calls: [] }));
        const byTool = new Map<string, LocatedCall[]>();
        for (const call of calls) addTo(byTool, call.tool, call);
        let problems = 0;
        for (const [name, toolCalls] of byTool) {
          problems += reportProblems(toolCalls, judgeFor(tools.get(name)), context);
        }
        if (calls.length === 0) {
          context.skip('A recording could not be used.');
        } else if (problems === 0) {
          const message = `Holds for ${plural(calls.length, 'recorded call')}.`;
          context.pass({ message, location: { file } });
        }
      }
    },
  });
}

export function filesOf({ files = [] }: { files?: string[] }): string[] {
  return files;
}

/** A recording of one server counts whatever it was named; one of several is filtered by name. */
export async function recordedCallsTo(
  server: string,
  file: string,
): Promise<{ calls: LocatedCall[]; cutOff: number[] }> {
  const { calls, cutOff } = await readRecording(file);
  const isShared = new Set(calls.flatMap((call) => call.server ?? [])).size > 1;
  const own = calls.filter((call) => !isShared || (call.server ?? server) === server);
  if (own.length === 0) {
    throw new McpwardError('The recording holds no calls to this server.', {
      remedy: 'Record some with `mcpward guard --record FILE`.',
      location: { file },
    });
  }
  return { calls: own.map((call) => ({ ...call, location: { file, line: call.line } })), cutOff };
}

function reportProblems(
  calls: LocatedCall[],
  judge: (call: LocatedCall) => Problem[],
  { report, cannotCheck }: RuleContext,
): number {
  const found = new Map<string, Problem & { first: LocatedCall; count: number }>();
  for (const call of calls) {
    for (const problem of judge(call)) {
      const entry = found.get(problem.message) ?? { ...problem, first: call, count: 0 };
      found.set(problem.message, { ...entry, count: entry.count + 1 });
    }
  }
  for (const { message, undecided, first, count } of found.values()) {
    (undecided ? cannotCheck : report)({
      subject: { kind: 'tool', name: first.tool },
      message: `${message} (${plural(count, 'recorded call')}).`,
      arguments: first.arguments,
      location: first.location,
    });
  }
  return found.size;
}
