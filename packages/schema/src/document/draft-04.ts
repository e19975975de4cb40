// Draft-04 is read as draft-07, from which it differs only in how a bound is made exclusive.
import type { JsonObject } from '@mcpward/model';
import { memberOf } from '../json';

const bounds = [
  ['minimum', 'exclusiveMinimum'],
  ['maximum', 'exclusiveMaximum'],
] as const;

export function declaresDraft4(schema: unknown): boolean {
  const declared = memberOf(schema, '$schema');
  return typeof declared === 'string' && declared.includes('/draft-04/');
}

/** Turns `minimum: 0, exclusiveMinimum: true` into `exclusiveMinimum: 0`. */
export function withNumericBounds(keywords: JsonObject): JsonObject {
  let restated = keywords;
  for (const [bound, exclusive] of bounds) {
    if (typeof restated[exclusive] !== 'boolean') continue;
    const { [exclusive]: flag, ...others } = restated;
    restated = flag && bound in others ? { ...others, [exclusive]: others[bound] } : others;
  }
  return restated;
}
