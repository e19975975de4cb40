import { listOf, McpwardError, plural, type Finding, type RuleInfo } from '@mcpward/model';
import { parseJson } from '@mcpward/model/exact-json';
import { align, type Alignment } from './align';
import { callArguments, cutOff, order, toolChoice } from './comparison-rules';
import type { Recording } from './read';
import { readSteps, typesOf, type Step } from './steps';

/** How many differences of one kind are told for one tool. One more finding counts the rest. */
const mostTold = 50;

/** How the calls in one file differ from those in the golden one. One difference gives one finding. */
export async function compareRecordings(
  goldenFile: string,
  actualFile: string,
  { exact = false }: { exact?: boolean } = {},
): Promise<Finding[]> {
  const [golden, actual] = await readSteps([goldenFile, actualFile], exact);
  if (golden.calls.length === 0) {
    throw new McpwardError('The recording holds no calls, so there is nothing to compare with.', {
      location: { file: goldenFile },
      remedy: 'Run the evaluation through `mcpward guard --record FILE`.',
    });
  }
  return [
    ...align(golden.calls, actual.calls).flatMap((one) => findingsOf(one, goldenFile, actualFile)),
    ...cutOffFindings(golden),
    ...cutOffFindings(actual),
  ];
}

function findingsOf(
  { gone, added, moved, changed }: Alignment,
  goldenFile: string,
  actualFile: string,
): Finding[] {
  const alone = (step: Step): [Step, Step] => [step, step];
  return [
    ...tell(toolChoice, goldenFile, gone.map(alone), ({ number }) => ({
      message: `Call ${number} of the golden recording is no longer made.`,
    })),
    ...tell(toolChoice, actualFile, added.map(alone), ({ number }) => ({
      message: `Call ${number} is not in the golden recording.`,
    })),
    ...tell(order, actualFile, moved, (was, now) => ({
      message: `Made at another point: it was call ${was.number}, and is call ${now.number}.`,
    })),
    ...tell(callArguments, actualFile, changed, (was, now) => {
      const [before, after] = [parseJson(was.args), parseJson(now.args)];
      const message = `Call ${now.number} ${describeChange(before, after)}.`;
      return { message, expected: before, actual: after };
    }),
  ];
}

function tell(
  { id, severity }: RuleInfo,
  file: string,
  pairs: readonly [Step, Step][],
  describe: (was: Step, now: Step) => { message: string },
): Finding[] {
  return pairs.slice(0, mostTold + 1).map(([was, now], index): Finding => {
    const rest = `${plural(pairs.length - index, 'more call')} like these, from call ${now.number} on.`;
    return {
      kind: 'fault',
      server: file,
      id,
      severity,
      subject: { kind: 'tool', name: now.tool },
      pointer: '',
      arguments: parseJson(now.args),
      location: { file, line: now.line },
      ...(index < mostTold ? describe(was, now) : { message: rest }),
    };
  });
}

function describeChange(before: unknown, after: unknown): string {
  const [was, now] = [typesOf(before), typesOf(after)];
  const gone = [...was].filter((entry) => !now.has(entry));
  const added = [...now].filter((entry) => !was.has(entry));
  const changes = [
    ...(gone.length > 0 ? [`no longer passes ${listOf(gone)}`] : []),
    ...(added.length > 0 ? [`now passes ${listOf(added)}`] : []),
  ];
  return changes.join(', and ') || 'passes other values';
}

function cutOffFindings({ file, cutOff: lines }: Recording<Step>): Finding[] {
  return lines.map((line) => ({
    kind: 'fault',
    server: file,
    id: cutOff.id,
    severity: cutOff.severity,
    message: `Line ${line} is cut off, and was left out.`,
    subject: { kind: 'server', name: file },
    pointer: '',
    location: { file, line },
  }));
}
