import {
  defineRule,
  plural,
  type JsonObject,
  type RecordedCalls,
  type Rule,
  type RuleContext,
  type RuleInfo,
} from '@mcpward/model';
import { addTo } from '../../json';
import { toolsByName } from '../../tools-by-name';

type LocatedCall = RecordedCalls['calls'][number];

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
    needs: 'recordedCalls',
    check(context) {
      const tools = toolsByName(context.contract);
      for (const { file, calls } of context.recordedCalls) {
        const byTool = new Map<string, LocatedCall[]>();
        for (const call of calls) addTo(byTool, call.tool, call);
        let problems = 0;
        for (const [name, toolCalls] of byTool) {
          problems += reportProblems(toolCalls, judgeFor(tools.get(name)), context);
        }
        if (calls.length === 0) {
          // `calls/recording` says, once, why a file is of no use.
          context.skip('A recording could not be used.');
        } else if (problems === 0) {
          const message = `Holds for ${plural(calls.length, 'recorded call')}.`;
          context.pass({ message, location: { file } });
        }
      }
    },
  });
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
