import { isObject, type JsonObject } from '@mcpward/model';
import { isArray, memberOf, type Path } from '../json';
import { keywordRole } from './keywords';

export interface Subschema {
  schema: JsonObject | boolean;
  path: Path;
}

export function isSchema(value: unknown): value is JsonObject | boolean {
  return typeof value === 'boolean' || isObject(value);
}

/** Whether a schema says on purpose that it has no value. */
export function isBan(schema: unknown): boolean {
  const not = memberOf(schema, 'not');
  return schema === false || not === true || (isObject(not) && Object.keys(not).length === 0);
}

/** The schemas directly inside a node, each with its path from the node, in the order written. */
export function subschemasOf(node: JsonObject): Subschema[] {
  const found: Subschema[] = [];
  for (const keyword of Object.keys(node)) {
    const value = node[keyword];
    const role = keywordRole(keyword, value);
    if (role === 'schema') {
      if (isSchema(value)) found.push({ schema: value, path: [keyword] });
    } else if (role === 'schema-list' && isArray(value)) {
      value.forEach(
        (schema, at) => isSchema(schema) && found.push({ schema, path: [keyword, at] }),
      );
    } else if (role === 'schema-map' && isObject(value)) {
      for (const name of Object.keys(value)) {
        const schema = value[name];
        if (isSchema(schema)) found.push({ schema, path: [keyword, name] });
      }
    }
  }
  return found;
}

/** Visits a schema and every object schema in it, parents first. It follows no reference. */
export function walkSchema(
  schema: unknown,
  visit: (node: JsonObject, path: Path, parent: JsonObject | undefined) => void,
): void {
  const walk = (node: unknown, path: Path, parent?: JsonObject): void => {
    if (!isObject(node)) return;
    visit(node, path, parent);
    for (const child of subschemasOf(node)) walk(child.schema, [...path, ...child.path], node);
  };
  walk(schema, []);
}

export function someSchema(schema: unknown, test: (node: JsonObject) => boolean): boolean {
  if (!isObject(schema)) return false;
  return test(schema) || subschemasOf(schema).some((child) => someSchema(child.schema, test));
}
