import {
  isObject,
  type Concern,
  type JsonObject,
  type Location,
  type Result,
  type Subject,
} from '@mcpward/model';
import { abilities, concerns, powers } from '@mcpward/model/internal';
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
  /^(?:behavioral|compliance|errors|schema|portability)\/|^identity\/(?:floating-reference|provenance)$/;

/**
 * Whether a reader should see the result unasked: a finding, a measurement, what became of the
 * lockfile, or a gap in coverage.
 */
export function isNoteworthy(result: Result): boolean {
  const { id, status, ignored, subject, latency } = result;
  if (status !== 'skip') return isFinding(result) || latency !== undefined || id === 'drift/lock';
  return ignored !== undefined || subject.kind !== 'server' || !conditionalRules.test(id);
}

/** Whether the result is a difference from a pin. */
export function isChange({ risk }: Result): boolean {
  return risk !== undefined;
}

/** The definition of a tool that arrives with this result. */
export function newToolOf(result: Result): JsonObject | undefined {
  const { subject, pointer, expected, actual } = result;
  const isArrival = isChange(result) && pointer === '' && expected === undefined;
  return isArrival && subject.kind === 'tool' && isObject(actual) ? actual : undefined;
}

/** A stored report may be older than concerns, and its security findings must still come first. */
export function concernOf({ concern, family }: Result): Concern | undefined {
  return concern ?? (family === 'security' ? family : undefined);
}

export function isPower(result: Result): boolean {
  return isFinding(result) && powers.some((power) => power === concernOf(result));
}

/** Worst status first, then by concern, then by risk. Stable. */
export function riskiestFirst(results: readonly Result[]): Result[] {
  return sortedBy(results, (result) => [statusRank(result), concernRank(result), riskRank(result)]);
}

/**
 * As a reviewer should read them: what could not be checked, new powers and new tools even if they
 * pass, and then the rest, riskiest first. Stable.
 */
export function inReadingOrder(results: readonly Result[]): Result[] {
  return sortedBy(riskiestFirst(results), (result) => {
    if (result.status === 'error') return [0];
    if (isPower(result) && (isChange(result) || result.status === 'fail'))
      return [1, concernRank(result), abilityRank(result)];
    return isFinding(result) && newToolOf(result) ? [2] : [3];
  });
}

function sortedBy(results: readonly Result[], ranksOf: (result: Result) => number[]): Result[] {
  const weigh = (ranks: number[]): number =>
    ranks.reduce((sum, rank, index) => sum + rank / 16 ** index, 0);
  return results
    .map((result) => ({ result, weight: weigh(ranksOf(result)) }))
    .sort((a, b) => a.weight - b.weight)
    .map(({ result }) => result);
}

function statusRank(result: Result): number {
  return levels.indexOf(levelOf(result));
}

export function concernRank(result: Result): number {
  const concern = concernOf(result);
  return concern === undefined ? concerns.length : concerns.indexOf(concern);
}

function riskRank({ risk = 'medium' }: Result): number {
  return ['high', 'medium', 'low'].indexOf(risk);
}

function abilityRank({ labels: [gravest] = [] }: Result): number {
  return gravest ? Object.keys(abilities).indexOf(gravest.name) : 0;
}

export const kindNames: Record<Subject['kind'], string> = {
  server: 'server',
  tool: 'tool',
  prompt: 'prompt',
  resource: 'resource',
  resourceTemplate: 'resource template',
  fallbackTool: 'fallback tool',
  skill: 'skill',
  view: 'view',
  extension: 'extension',
  file: 'file',
};

/** Which server, tool and case a result is about, as in `files: tool read_file`. */
export function describeSubject({ server, subject, case: name }: Result): string {
  const parts = [
    server,
    subject.kind !== 'server' &&
      subject.kind !== 'extension' &&
      `${kindNames[subject.kind]} ${subject.name}`,
    name !== undefined && `case "${name}"`,
  ];
  return reveal(parts.filter(Boolean).join(', '));
}

export function describeLocation({ file, line }: Location): string {
  return reveal(line === undefined ? file : `${file}:${line}`);
}

/** A subject in a list. Most are tools, and a file's path speaks for itself. */
export function nameOf({ kind, name }: Subject): string {
  return kind === 'tool' || kind === 'file' ? name : `${kindNames[kind]} ${name}`;
}
