import {
  defineRule,
  groupBy,
  plural,
  type JsonObject,
  type RecordedCalls,
  type Rule,
  type RuleContext,
  type RuleInfo,
} from '@mcpward/model';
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
        let problems = 0;
        for (const [name, toolCalls] of groupBy(calls, ({ tool }) => tool)) {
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
  const problems = calls.flatMap((call) => judge(call).map((problem) => ({ ...problem, call })));
  const found = groupBy(problems, ({ message }) => message);
  for (const [message, alike] of found) {
    const [{ undecided, call: first }] = alike;
    (undecided ? cannotCheck : report)({
      subject: { kind: 'tool', name: first.tool },
      message: `${message} (${plural(alike.length, 'recorded call')}).`,
      arguments: first.arguments,
      location: first.location,
    });
  }
  return found.size;
}
