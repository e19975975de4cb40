import { stableJson } from '@mcpward/model';
import type { Pair } from './difference';
import { isDeprecated } from './wording';

const longestValue = 60;

/** JSON as it appears in a message: cut short if long. */
export function shorten(json: string): string {
  if (json.length <= longestValue) return json;
  return `${json.slice(0, longestValue).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function quote(name: string): string {
  return `"${name}"`;
}

/** `a, b or c`. */
export function either(items: readonly string[]): string {
  const shown = items.length > 8 ? [...items.slice(0, 7), `${items.length - 7} more`] : items;
  const last = shown.at(-1) ?? 'none';
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} or ${last}` : last;
}

/** `added`, `removed` or `changed`. */
export function whatHappened({ before, after }: Pair<unknown>): string {
  if (before === undefined) return 'added';
  return after === undefined ? 'removed' : 'changed';
}

/** The same, with the values if they are short: `changed from 1 to 2`. */
export function whatHappenedTo(values: Pair<unknown>): string {
  const [before, after] = [stableJson(values.before), stableJson(values.after)];
  if (before.length + after.length > longestValue) return whatHappened(values);
  if (before === '') return `set to ${after}`;
  return after === '' ? `removed (was ${before})` : `changed from ${before} to ${after}`;
}

/** What a message adds about a definition that is gone. */
export function deprecationOf(definition: unknown): string {
  return isDeprecated(definition) ? '; it was deprecated' : '';
}
