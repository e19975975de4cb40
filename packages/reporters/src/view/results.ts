import type { Location, Result, Subject } from '@mcpward/model';
import { reveal } from '../text/inert';

/** A status, with the passes that are worth showing set apart. Worst first. */
export const levels = ['error', 'fail', 'warn', 'note', 'skip', 'pass'] as const;

export type Level = (typeof levels)[number];

export const levelNames: Record<Level, string> = {
  error: 'could not check',
  fail: 'failed',
  warn: 'warning',
  note: 'note',
  skip: 'skipped',
  pass: 'passed',
};

export function levelOf({ status, note }: Result): Level {
  return status === 'pass' && note ? 'note' : status;
}

/** Whether the result reports something, as opposed to a check that passed or did not run. */
export function isFinding(result: Result): boolean {
  return levels.indexOf(levelOf(result)) <= levels.indexOf('note');
}

/** The rules that skip a whole server only because they do not apply to it. */
const conditionalRules =
  /^(?:behavioral|compliance|errors|schema|portability)\/|^identity\/floating-reference$/;

/**
 * Whether a reader should see the result unasked: a finding, a measurement, what became of the
 * lockfile, or a gap in coverage.
 */
export function isNoteworthy(result: Result): boolean {
  const { id, status, ignored, subject, latency } = result;
  if (status !== 'skip') return isFinding(result) || latency !== undefined || id === 'drift/lock';
  return ignored !== undefined || subject.kind !== 'server' || !conditionalRules.test(id);
}

/** Worst status first, and within a status, poisoning and then drift by its risk. Stable. */
export function riskiestFirst(results: readonly Result[]): Result[] {
  return results.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function rankOf(result: Result): number {
  const risk =
    result.family === 'security' ? 0 : { high: 1, medium: 2, low: 3 }[result.risk ?? 'medium'];
  return levels.indexOf(levelOf(result)) * 4 + risk;
}

export const kindNames: Record<Subject['kind'], string> = {
  server: 'server',
  tool: 'tool',
  prompt: 'prompt',
  resource: 'resource',
  resourceTemplate: 'resource template',
  extension: 'extension',
  file: 'file',
};

/** Which server, tool and case a result is about, as in `files: tool read_file`. */
export function describeSubject({ server, subject, case: name }: Result): string {
  const parts = [
    server,
    subject.kind !== 'server' && `${kindNames[subject.kind]} ${subject.name}`,
    name !== undefined && `case "${name}"`,
  ];
  return reveal(parts.filter(Boolean).join(', '));
}

export function describeLocation({ file, line }: Location): string {
  return reveal(line === undefined ? file : `${file}:${line}`);
}
