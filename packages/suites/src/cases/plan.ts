import {
  McpwardError,
  messageOf,
  type Answers,
  type JsonObject,
  type Location,
  type Subject,
} from '@mcpward/model';
import { withFiniteDoubles } from '@mcpward/model/internal';
import { createValidator } from '@mcpward/schema';
import { checkKeys } from './known-keys';
import { compilePath } from './paths';
import { fillExpectations, fillPath, isSaveName, namesUsedIn } from './saved-values';
import type { Expectations, LocatedCase, LocatedSuite } from './suite';
import { suiteSchema } from './suite-schema';

/** A case that is known to make sense, with what it takes from its suite. */
export interface PlannedCase {
  name: string;
  /** What `--grep` is tried on. */
  title: string;
  subject: Subject & { kind: TargetKind };
  args: JsonObject;
  answers?: Answers;
  expect: Expectations;
  save: Readonly<Record<string, string>>;
  timeoutMs?: number;
  root?: string;
  location?: Location;
  /** The saved values that it uses, each with the case that saves it. */
  needs: Map<string, PlannedCase>;
}

const targetKinds = ['tool', 'prompt', 'resource'] as const;
type TargetKind = (typeof targetKinds)[number];

/**
 * The cases to run, in order: those that `grep` selects, and those that save a value for them.
 * Throws for any mistake in a suite, so that it is found before a call is made.
 */
export function planCases(suites: readonly LocatedSuite[], grep?: string): PlannedCase[] {
  suites.forEach(checkFormat);
  const savers = new Map<string, PlannedCase>();
  const cases = suites.flatMap((suite) =>
    suite.cases.map((testCase) => {
      const planned = planCase(suite, testCase, savers);
      for (const name of Object.keys(planned.save)) savers.set(name, planned);
      return planned;
    }),
  );
  if (grep === undefined) return cases;

  const pattern = compilePattern(grep, 'i');
  const selected = new Set(
    cases.filter(({ title, name }) => pattern.test(name) || pattern.test(title)),
  );
  for (const { needs } of selected) needs.forEach((saver) => selected.add(saver));
  return cases.filter((planned) => selected.has(planned));
}

export function checkFormat({ root, location, ...suite }: LocatedSuite, index: number): void {
  const cases: unknown = Array.isArray(suite.cases)
    ? suite.cases.map((testCase: LocatedCase) => ({ ...testCase, location: undefined }))
    : suite.cases;
  const written: unknown = JSON.parse(JSON.stringify(withFiniteDoubles({ ...suite, cases })));
  checkKeys(written, suiteSchema, ['suites', index]);
  const verdict = createValidator(suiteSchema)(written);
  const [problem] = verdict.verdict === 'invalid' ? verdict.problems : [];
  if (problem) {
    throw new McpwardError(`suites/${index}${problem.pointer} ${problem.message}.`, { location });
  }
}

function planCase(
  suite: LocatedSuite,
  testCase: LocatedCase,
  savers: ReadonlyMap<string, PlannedCase>,
): PlannedCase {
  const { name, args = {}, answers, expect = {}, save = {}, location = suite.location } = testCase;
  try {
    const subject =
      targetOf(testCase) ?? targetOf(suite) ?? refuse('It names no tool, prompt or resource.');
    const needs = new Map(
      namesUsedIn([subject.name, args, answers, expect, save]).map((used) => [
        used,
        savers.get(used) ?? refuse(`It uses {{saved.${used}}}, which no earlier case saves.`),
      ]),
    );
    const planned: PlannedCase = {
      name,
      title: [suite.name, subject.name, name].join(' ').trim(),
      subject,
      args,
      answers,
      expect,
      save,
      timeoutMs: testCase.timeout_ms ?? suite.timeout_ms,
      root: suite.root,
      location,
      needs,
    };
    checkConsistency(planned);
    checkSyntax(planned);
    return planned;
  } catch (cause) {
    const remedy = cause instanceof McpwardError ? cause.remedy : undefined;
    throw new McpwardError(`Case "${name}": ${messageOf(cause)}`, { remedy, location, cause });
  }
}

function targetOf(holder: LocatedSuite | LocatedCase): PlannedCase['subject'] | undefined {
  const targets = targetKinds.flatMap((kind) => {
    const name = holder[kind];
    return name === undefined ? [] : [{ kind, name }];
  });
  if (targets.length > 1) refuse('Give only one of tool, prompt and resource.');
  return targets[0];
}

/** Refuses a key that could have no effect, since the case would seem to check more than it does. */
function checkConsistency({ subject, args, answers, expect }: PlannedCase): void {
  if (
    subject.kind !== 'tool' &&
    (expect.tool_is_error ?? expect.output_matches_schema) !== undefined
  ) {
    refuse('tool_is_error and output_matches_schema apply only to tools.');
  }
  if (subject.kind === 'resource' && Object.keys(args).length > 0) {
    refuse('A resource takes no args.');
  }
  if ((expect.mask ?? expect.mask_text) && expect.golden === undefined) {
    refuse('mask and mask_text need a golden file.');
  }
  // YAML reads a bare {{saved.id}} as a map within a map.
  const unquoted = /"\{ *(saved\.[\w-]+)[^"]*\}":null/.exec(
    JSON.stringify([args, answers, expect]),
  );
  if (unquoted) refuse(`Put {{${unquoted[1] ?? ''}}} in quotes.`);
}

function checkSyntax({ expect, save, needs }: PlannedCase): void {
  const standIns = new Map([...needs.keys()].map((name) => [name, 0]));
  const {
    jsonpath = {},
    assert = {},
    mask = [],
    mask_text = [],
  } = fillExpectations(expect, standIns);
  [...Object.keys(jsonpath), ...Object.keys(assert), ...mask].forEach(compilePath);
  for (const pattern of [...Object.values(assert).map(({ matches }) => matches), ...mask_text]) {
    if (pattern !== undefined) compilePattern(pattern);
  }
  for (const [name, path] of Object.entries(save)) {
    if (!isSaveName(name))
      refuse(`The saved name "${name}" may hold only letters, digits, _ and -.`);
    compilePath(fillPath(path, standIns));
  }
}

function compilePattern(pattern: string, flags?: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch (error) {
    return refuse(`${messageOf(error)}.`);
  }
}

function refuse(message: string): never {
  throw new McpwardError(message);
}
