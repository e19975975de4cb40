import { censusOf } from './census';

/** Bounds on untrusted input. Past any of them a check stops with an error that names the limit. */
export const limits = {
  /** One message or file. */
  bytes: 64 * 1024 * 1024,
  listItems: 50_000,
  listPages: 10_000,
  jsonDepth: 256,
} as const;

/** Whether a parsed value nests past the limit, so that recursing over it would be unsafe. */
export function nestsTooDeep(value: unknown, allowed: number = limits.jsonDepth): boolean {
  return censusOf(value, allowed) === undefined;
}
