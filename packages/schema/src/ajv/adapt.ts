import { isObject, type JsonObject } from '@mcpward/model';
import type { SchemaDocument } from '../document/document';
import type { Schema } from '../document/constraints';
import { walkSchema } from '../document/subschemas';
import { memberOf } from '../json';
import { rounded } from './rounded';

/** Keywords that constrain nothing here, but that ajv would act on or refuse. */
const misread = ['id', '$async', '$schema', 'nullable'];

/** A copy of a schema that means the same, without the spellings that ajv refuses or overlooks. */
export function adaptForAjv(document: SchemaDocument): Schema {
  const copy = rounded(document.node().schema) as Schema;
  const pairs: [JsonObject, JsonObject][] = [];
  walkSchema(document.schema, (original, path) => {
    const twin = path.reduce<unknown>(memberOf, copy);
    if (isObject(twin)) pairs.push([original, twin]);
  });
  for (const [original, twin] of pairs) {
    const { constraints, faults } = document.node(original);
    // A confirmed value never depends on a faulty keyword: the search would have been in doubt.
    for (const keyword of [...misread, ...faults.map((fault) => fault.keyword)])
      if (keyword in twin) Reflect.deleteProperty(twin, keyword);
    for (const bound of ['exclusiveMinimum', 'exclusiveMaximum'] as const)
      if (typeof twin[bound] === 'boolean') twin[bound] = rounded(constraints[bound]);
    if (constraints.type === undefined) delete twin.type;
    else if (constraints.nullable) twin.nullable = true;
    if (constraints.enum?.length === 0) Object.assign(twin, { enum: [0], not: {} });
    const proto = memberOf(twin.properties, '__proto__');
    if (proto !== undefined)
      twin.patternProperties = { ...constraints.patternProperties, '^__proto__$': proto };
  }
  return copy;
}
