import {
  groupBy,
  isObject,
  listOf,
  McpwardError,
  stableJson,
  toPointer,
  type Finding,
  type RuleInfo,
} from '@mcpward/model';
import { roundedJson } from '@mcpward/model/internal';
import { diffArrays } from 'diff';
import { typeOf } from '../json';
import { callArguments, cutOff, order, toolChoice } from './comparison-rules';
import type { Recording } from './read';

interface Step {
  /** The call's place in its recording, from 1. */
  number: number;
  tool: string;
  args: unknown;
  /** The server and the tool. */
  target: string;
  /** Equal for calls that count as the same. */
  signature: string;
  location: { file: string; line: number };
}

/** How the calls of `actual` differ from those of `golden`. One difference gives one finding. */
export function compareRecordings(
  golden: Recording,
  actual: Recording,
  { exact = false }: { exact?: boolean } = {},
): Finding[] {
  if (golden.calls.length === 0) {
    throw new McpwardError('The recording holds no calls, so there is nothing to compare with.', {
      location: { file: golden.file },
      remedy: 'Run the evaluation through `mcpward guard --record FILE`.',
    });
  }
  // The two versions of one server may have been recorded under different names.
  const byServer = [golden, actual].some(
    ({ calls }) => new Set(calls.map(({ server }) => server)).size > 1,
  );
  const signatureOf = exact ? byValues([...golden.calls, ...actual.calls]) : byTypes;
  const [before = [], after = []] = [golden, actual].map((recording) =>
    stepsOf(recording, signatureOf, byServer),
  );

  const unaligned = withoutCommonSteps(before, after);
  const moved = pairUp(unaligned, 'signature');
  const changed = pairUp(moved, 'target');
  const findings = [
    ...changed.before.map((step) =>
      finding(toolChoice, step, `Call ${step.number} of the golden recording is no longer made.`),
    ),
    ...changed.after.map((step) =>
      finding(toolChoice, step, `Call ${step.number} is not in the golden recording.`),
    ),
    ...moved.pairs.map(([was, now]) =>
      finding(
        order,
        now,
        `Made at another point: it was call ${was.number}, and is call ${now.number}.`,
      ),
    ),
    ...changed.pairs.map(([was, now]) => ({
      ...finding(callArguments, now, `Call ${now.number} ${describeChange(was.args, now.args)}.`),
      expected: was.args,
      actual: now.args,
    })),
  ];
  return [...findings, ...cutOffFindings(golden), ...cutOffFindings(actual)];
}

type SignatureOf = (tool: string, args: unknown) => string;

const byTypes: SignatureOf = (_tool, args) => stableJson([...typesOf(args)].sort());

/** A call that was recorded with rounded numbers stands for every call that rounds to it. */
function byValues(calls: Recording['calls']): SignatureOf {
  const roundedCalls = new Set(
    calls.filter(({ rounded }) => rounded).map((call) => roundedJson([call.tool, call.arguments])),
  );
  return (tool, args) => {
    const rounded = roundedJson([tool, args]);
    return roundedCalls.has(rounded) ? rounded : stableJson([tool, args]);
  };
}

function stepsOf({ file, calls }: Recording, signatureOf: SignatureOf, byServer: boolean): Step[] {
  return calls.map(({ server, tool, arguments: args, line }, index) => {
    const target = JSON.stringify([byServer && server, tool]);
    const signature = target + signatureOf(tool, args);
    return { number: index + 1, tool, args, target, signature, location: { file, line } };
  });
}

/** Each argument's place and type, such as `/edits/[]/oldText (string)`. */
function typesOf(value: unknown, path: string[] = [], found = new Set<string>()): Set<string> {
  if (path.length > 0 || !isObject(value)) found.add(`${toPointer(path)} (${typeOf(value)})`);
  if (Array.isArray(value)) for (const item of value) typesOf(item, [...path, '[]'], found);
  if (isObject(value))
    for (const key of Object.keys(value)) typesOf(value[key], [...path, key], found);
  return found;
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

interface Sides {
  before: Step[];
  after: Step[];
}

function withoutCommonSteps(before: Step[], after: Step[]): Sides {
  const comparator = (a: Step, b: Step): boolean => a.signature === b.signature;
  const parts = diffArrays(before, after, { comparator, maxEditLength: 2000 });
  if (parts) {
    return {
      before: parts.flatMap(({ removed, value }) => (removed ? value : [])),
      after: parts.flatMap(({ added, value }) => (added ? value : [])),
    };
  }
  // Aligning recordings that have so little in common would take quadratic time.
  const unlike = (others: Step[]) => (step: Step, index: number) =>
    others[index]?.signature !== step.signature;
  return { before: before.filter(unlike(after)), after: after.filter(unlike(before)) };
}

/** Pairs the steps that agree on a key, first with first, and gives the rest back. */
function pairUp(
  { before, after }: Sides,
  key: 'signature' | 'target',
): Sides & { pairs: [Step, Step][] } {
  const waiting = groupBy(before.toReversed(), (step) => step[key]);
  const pairs = after.flatMap((step): [Step, Step][] => {
    const partner = waiting.get(step[key])?.pop();
    return partner ? [[partner, step]] : [];
  });
  const paired = new Set(pairs.flat());
  const isSingle = (step: Step): boolean => !paired.has(step);
  return { pairs, before: before.filter(isSingle), after: after.filter(isSingle) };
}

function finding(
  { id, severity }: RuleInfo,
  { tool, args, location }: Step,
  message: string,
): Finding {
  return {
    kind: 'fault',
    server: location.file,
    id,
    severity,
    message,
    subject: { kind: 'tool', name: tool },
    pointer: '',
    arguments: args,
    location,
  };
}

function cutOffFindings({ file, cutOff: lines }: Recording): Finding[] {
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
