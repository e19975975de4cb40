import type { JsonObject } from '@mcpward/model';
import type { Schema } from '../document/constraints';
import { walkSchema } from '../document/subschemas';

/** A schema whose limits are data, so that schemas of one shape are compiled once. */
export interface Template {
  /** Accepts `{ value, limits }` if the schema that it was made from rejects the value. */
  rejecter: JsonObject;
  limits: number[];
}

const limitKeyword = /^(exclusiveM|m)(in|ax)(imum|Length|Items|Properties)$/;

/** With no name and no reference, a schema means the same in any ajv and at any place. */
export function isMovable(schema: Schema): boolean {
  return !/"\$(id|ref|data|anchor|dynamic\w+|recursive\w+)":/.test(JSON.stringify(schema));
}

/** Takes a movable schema apart. */
export function toTemplate(schema: Schema): Template {
  const limits: number[] = [];
  walkSchema(schema, (node) => {
    for (const [keyword, value] of Object.entries(node)) {
      if (typeof value === 'number' && limitKeyword.test(keyword)) {
        node[keyword] = { $data: `/limits/${limits.push(value) - 1}` };
      } else if (['title', 'description', 'default', 'examples'].includes(keyword)) {
        Reflect.deleteProperty(node, keyword);
      }
    }
  });
  // Under `not`, ajv writes no code that describes errors.
  return { rejecter: { properties: { value: { not: schema } } }, limits };
}
