import { resolve } from 'node:path';
import { McpwardError, plural, type Connection, type Finding, type Subject } from '@mcpward/model';
import { maskFinding, Secrets } from '@mcpward/secrets';
import { diffLines } from 'diff';
import { refuseUnknownKeys } from './cases/known-keys';
import { collectCaseRuns } from './cases/run-cases';
import type { SuiteOptions } from './cases/suite';
import { loadSuites, type SuiteSource } from './cases/suite-files';
import { sortedJson } from './json';

export interface CaseResult {
  name: string;
  subject: Subject;
  /** `error` means that the case could not be checked. */
  status: 'pass' | 'fail' | 'error';
  durationMs: number;
  /** What went wrong. Empty for a pass. */
  findings: Finding[];
}

/** At least one case did not pass. The message shows each of those; `results` has every case. */
export class SuiteFailure extends McpwardError {
  override name = 'SuiteFailure';

  constructor(readonly results: CaseResult[]) {
    const failed = results.filter(({ status }) => status !== 'pass');
    const heading = `${failed.length} of ${plural(results.length, 'case')} did not pass.`;
    const details = failed.flatMap(({ findings }) => findings.map(describe));
    super(escapeControls([heading, ...details].join('\n\n')));
  }
}

/**
 * Runs the cases in order, and resolves only if all of them pass; otherwise it rejects with a
 * `SuiteFailure`. A mistake in a suite is refused before any call is made.
 */
export async function runSuites(
  connection: Connection,
  suites: readonly SuiteSource[] | string | URL,
  options: SuiteOptions = {},
): Promise<CaseResult[]> {
  const sources = typeof suites === 'string' || suites instanceof URL ? [suites] : suites;
  const list: unknown = sources;
  if (!Array.isArray(list) || list.length === 0) {
    throw new McpwardError('runSuites needs a list of at least one suite.');
  }
  refuseUnknownKeys(
    options,
    ['root', 'updateGolden', 'grep', 'redact', 'restore', 'onGoldenWritten'],
    ['options'],
  );

  const secrets = new Secrets();
  const loaded = await loadSuites(sources, resolve(options.root ?? '.'), secrets);
  const unchanged = (value: unknown): unknown => value;
  const { redact = unchanged, restore = unchanged } = options;
  const runs = await collectCaseRuns({ connection, contract: await connection.capture() }, loaded, {
    ...options,
    redact: (value) => redact(secrets.mask(value)),
    restore: (value) => secrets.unmask(restore(value)),
  });
  const results = runs.map(({ planned: { name, subject }, durationMs, findings }): CaseResult => {
    const faults = findings
      .filter(({ kind }) => kind !== 'pass')
      .map((finding) => maskFinding(finding, secrets, finding.kind === 'error'));
    const failure = faults.some(({ kind }) => kind === 'error') ? 'error' : 'fail';
    const status = faults.length === 0 ? 'pass' : failure;
    return { name, subject, status, durationMs, findings: faults };
  });
  if (results.some(({ status }) => status !== 'pass')) throw new SuiteFailure(results);
  return results;
}

function describe(finding: Finding): string {
  const { id, subject, message, expected, actual, evidence, remedy } = finding;
  const lines = [
    message,
    `arguments: ${sortedJson(finding.arguments)}`,
    ...(actual === undefined ? [] : difference(expected, actual)),
    evidence,
    remedy,
  ];
  return [`${subject.name} › ${finding.case ?? ''} (${id})`, ...lines.filter(Boolean)].join('\n  ');
}

function difference(expected: unknown, actual: unknown): string[] {
  const parts =
    expected !== undefined &&
    diffLines(`${sortedJson(expected, 2)}\n`, `${sortedJson(actual, 2)}\n`, { maxEditLength: 500 });
  if (!parts) return [`actual: ${sortedJson(actual)}`];
  const lines = parts.flatMap(({ added, removed, value }) =>
    value
      .trimEnd()
      .split('\n')
      .map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`),
  );
  return ['- expected, + actual', ...lines];
}

/** A test runner prints the message as it is, so a server's text must not steer the terminal. */
function escapeControls(text: string): string {
  return text.replace(
    /(?!\n)[\p{Cc}\p{Cf}]/gu,
    (found) => `\\u{${found.codePointAt(0)?.toString(16) ?? ''}}`,
  );
}
