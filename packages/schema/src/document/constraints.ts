import { isExactNumber, isObject, type JsonNumber, type JsonObject } from '@mcpward/model/internal';
import { nearestDouble } from '../decimal';
import { isArray, jsonTypes } from '../json';
import type { Dialect } from './dialect';
import { isSchema } from './subschemas';

/** The keywords of one schema that constrain a value, each known to be well formed. */
export interface Constraints {
  $ref?: string;
  $dynamicRef?: string;
  $recursiveRef?: string;
  type?: string | string[];
  nullable?: boolean;
  enum?: unknown[];
  const?: unknown;
  multipleOf?: JsonNumber;
  minimum?: JsonNumber;
  maximum?: JsonNumber;
  exclusiveMinimum?: JsonNumber;
  exclusiveMaximum?: JsonNumber;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  prefixItems?: Schema[];
  items?: Schema | Schema[];
  additionalItems?: Schema;
  unevaluatedItems?: Schema;
  contains?: Schema;
  minContains?: number;
  maxContains?: number;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema;
  unevaluatedProperties?: Schema;
  propertyNames?: Schema;
  required?: string[];
  dependencies?: Record<string, Schema | string[]>;
  dependentRequired?: Record<string, string[]>;
  dependentSchemas?: Record<string, Schema>;
  minProperties?: number;
  maxProperties?: number;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  else?: Schema;
}

export type Schema = JsonObject | boolean;

type Check = (value: unknown) => boolean;

const isString: Check = (value) => typeof value === 'string';
const isBoolean: Check = (value) => typeof value === 'boolean';
const isNumber: Check = (value) => Number.isFinite(value) || isExactNumber(value);
const isPositive: Check = (value) => isNumber(value) && /^[0.]*[1-9]/.test(String(value));
const isCount: Check = (value) => Number.isInteger(value) && Number(value) >= 0;
const isType: Check = (value) => value === 'integer' || jsonTypes.some((type) => type === value);
const isNames: Check = (value) => isArray(value) && value.every(isString);

function listOf(check: Check): Check {
  return (value) => isArray(value) && value.length > 0 && value.every(check);
}

function mapOf(check: Check): Check {
  return (value) => isObject(value) && Object.values(value).every(check);
}

function either(first: Check, second: Check): Check {
  return (value) => first(value) || second(value);
}

type Checks = Partial<Record<keyof Constraints, Check>>;

const common: Checks = {
  $ref: isString,
  type: either(isType, listOf(isType)),
  // OpenAPI's keyword, which ajv honours in every dialect.
  nullable: isBoolean,
  enum: isArray,
  const: () => true,
  multipleOf: isPositive,
  minimum: isNumber,
  maximum: isNumber,
  exclusiveMinimum: isNumber,
  exclusiveMaximum: isNumber,
  minLength: isCount,
  maxLength: isCount,
  pattern: isString,
  format: isString,
  contains: isSchema,
  minItems: isCount,
  maxItems: isCount,
  uniqueItems: isBoolean,
  properties: mapOf(isSchema),
  patternProperties: mapOf(isSchema),
  additionalProperties: isSchema,
  propertyNames: isSchema,
  required: isNames,
  dependencies: mapOf(either(isSchema, isNames)),
  minProperties: isCount,
  maxProperties: isCount,
  allOf: listOf(isSchema),
  anyOf: listOf(isSchema),
  oneOf: listOf(isSchema),
  not: isSchema,
  if: isSchema,
  then: isSchema,
  else: isSchema,
};

const before2020: Checks = {
  items: either(isSchema, (value) => isArray(value) && value.every(isSchema)),
  additionalItems: isSchema,
};

const since2019: Checks = {
  minContains: isCount,
  maxContains: isCount,
  unevaluatedItems: isSchema,
  unevaluatedProperties: isSchema,
  dependentRequired: mapOf(isNames),
  dependentSchemas: mapOf(isSchema),
};

const since2020: Checks = { $dynamicRef: isString, prefixItems: listOf(isSchema), items: isSchema };

const checks: Record<Dialect, Map<string, Check>> = {
  'draft-07': new Map(Object.entries({ ...common, ...before2020 })),
  '2019-09': new Map(
    Object.entries({ ...common, ...before2020, ...since2019, $recursiveRef: isString }),
  ),
  '2020-12': new Map(Object.entries({ ...common, ...since2019, ...since2020 })),
};

/** Nothing is so long that the last digits of a limit such as 2^63 − 1 could matter. */
function asCount(value: unknown): unknown {
  const nearest = isExactNumber(value) ? nearestDouble(value) : 0;
  return nearest > Number.MAX_SAFE_INTEGER ? nearest : value;
}

/** Sorts a schema's keywords into the well formed and the malformed. The rest constrain nothing. */
export function readConstraints(
  schema: JsonObject,
  dialect: Dialect,
): { constraints: Constraints; malformed: string[] } {
  const constraints: JsonObject = {};
  const malformed: string[] = [];
  for (const keyword of Object.keys(schema)) {
    const check = checks[dialect].get(keyword);
    if (!check) continue;
    const value = check === isCount ? asCount(schema[keyword]) : schema[keyword];
    if (value === undefined) continue;
    if (check(value)) constraints[keyword] = value;
    else malformed.push(keyword);
  }
  return { constraints, malformed };
}
