import { isObject, toPointer, type JsonObject } from '@mcpward/model';
import { orDoubt } from './budget';
import { keywordRole } from './document/keywords';
import { createResolver } from './document/references';
import { isBan, someSchema, subschemasOf, type Subschema } from './document/subschemas';
import { Engine } from './engine';
import { isArray, memberOf, typeOf } from './json';

/** An innermost subschema that no value fits. */
export interface Contradiction extends Subschema {
  /** A property that it requires and also rules out, if that is why. */
  required?: string;
  /** Whether it leaves the whole schema without a value. */
  isFatal: boolean;
}

/** Under these, a subschema with no value is a test, an intended ban, or has no say. */
const skipped = new Set<unknown>(
  'not if then else dependencies dependentSchemas $defs definitions contentSchema'.split(' '),
);

/**
 * The parts of a schema that are proved to have no value. `false` and `not: {}` say so on purpose,
 * and count only where a value is required.
 */
export function contradictionsIn(root: unknown): Contradiction[] {
  const engine = new Engine({ formats: true });
  const found: Contradiction[] = [];
  const isEmpty = (schema: unknown): boolean =>
    orDoubt(() => engine.solver.find(engine.term({ root, schema }))) === undefined;

  // One budget for the whole schema. What was proved before it ran out still stands.
  engine.budget.answer(() => {
    engine.budget.admit(root);
    if (!isObject(root) || !someSchema(root, mayContradict)) return;
    const resolver = createResolver(root);
    const causes = new Map<string, Contradiction[]>();

    /** What leaves a part without a value, if it has none. */
    const visit = ({ schema, path }: Subschema): Contradiction[] => {
      if (!isObject(schema) || (isBan(schema) && schema !== root)) return [];
      const pointer = toPointer(path);
      const known = causes.get(pointer);
      if (known) return known;
      causes.set(pointer, []);
      const target = typeof schema.$ref === 'string' && resolver.resolve(schema.$ref, schema);
      const inherited = subschemasOf(schema)
        .filter((part) => !skipped.has(part.path[0]))
        .flatMap((part) => {
          const inner = visit({ ...part, path: [...path, ...part.path] });
          return isNeeded(part, schema) ? inner : [];
        })
        .concat(target ? engine.budget.deeper(() => visit(target)) : []);
      if (inherited.length === 0 && !mayContradict(schema)) return [];
      if (!isEmpty(schema) || (target && isBan(target.schema))) return [];
      if (inherited.length === 0) {
        const own = { schema, path, ...ruledOut(schema, isEmpty), isFatal: false };
        found.push(own);
        inherited.push(own);
      }
      causes.set(pointer, [...new Set(inherited)]);
      return inherited;
    };
    for (const cause of visit({ schema: root, path: [] })) cause.isFatal = true;
  });
  return found;
}

function requiredBy({ required }: JsonObject): string[] {
  return isArray(required) ? required.filter((name) => typeof name === 'string') : [];
}

function isNeeded({ path: [keyword, name] }: Subschema, owner: JsonObject): boolean {
  return keyword !== 'properties' || requiredBy(owner).includes(String(name));
}

function ruledOut(
  schema: JsonObject,
  isEmpty: (schema: unknown) => boolean,
): Pick<Contradiction, 'required'> {
  const requiring = (required: string[]): JsonObject => ({ ...schema, required });
  if (isEmpty(requiring([]))) return {};
  const required = requiredBy(schema).find((name) => isEmpty(requiring([name])));
  return required === undefined ? {} : { required };
}

/** False for the plain nodes that make up most schemas: they have a value if their parts do. */
function mayContradict(node: JsonObject): boolean {
  const { type, minimum = 0, maximum = minimum, properties } = node;
  const demands = Object.keys(node).filter(
    (keyword) => keyword === '$ref' || /^(assertion|schema)/.test(keywordRole(keyword)),
  );
  const hasOnly = (...keywords: string[]): boolean =>
    demands.every((keyword) => keyword === 'type' || keywords.includes(keyword));
  if (hasOnly('properties', 'required', 'additionalProperties', 'items', '$defs')) {
    return requiredBy(node).some((name) => {
      const member = memberOf(properties, name);
      return !isObject(member) || isBan(member) || '$ref' in member;
    });
  }
  if (hasOnly('enum') && isArray(node.enum)) {
    return !node.enum.some((value) => typeOf(value) === (type ?? typeOf(value)));
  }
  if (hasOnly('minimum', 'maximum')) {
    return !(Number.isSafeInteger(minimum) && Number(minimum) <= Number(maximum));
  }
  return !(hasOnly('minLength') || hasOnly('maxLength') || hasOnly('format'));
}
