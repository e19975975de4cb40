import type { Constraints } from '../document/constraints';
import { jsonTypes } from '../json';
import { integerFormats, stringFormats } from '../text/formats';
import type { Sized, Term, Terms } from './terms';

/** Some generators spell these out as `minimum` and `maximum`, and others leave them out. */
const generatedLimits = [Number.MAX_SAFE_INTEGER, Number.MAX_VALUE];

/** The terms for the keywords that hold no subschema. */
export function scalarTerms(terms: Terms, constraints: Constraints): Term[] {
  const { minLength, maxLength, minItems, maxItems, minProperties, maxProperties } = constraints;
  return [
    typeTerm(terms, constraints),
    constraints.enum && terms.among(constraints.enum),
    'const' in constraints && terms.among([constraints.const]),
    ...numberTerms(terms, constraints),
    ...sizeTerms(terms, 'string', minLength, maxLength),
    ...sizeTerms(terms, 'array', minItems, maxItems),
    ...sizeTerms(terms, 'object', minProperties, maxProperties),
    constraints.pattern !== undefined && terms.ifType('string', terms.pattern(constraints.pattern)),
    constraints.uniqueItems && terms.not(terms.duplicates()),
  ].filter((term) => term !== undefined && term !== false);
}

/** A format that is not well known constrains nothing. */
export function formatTerm(terms: Terms, name: string): Term {
  const format = stringFormats.get(name);
  if (format) return terms.ifType('string', terms.format(name, format));
  if (!integerFormats.has(name)) return terms.always;
  const bound = integerFormats.get(name);
  const range = bound === undefined ? {} : { minimum: -bound, exclusiveMaximum: bound };
  return terms.and(numberTerms(terms, { multipleOf: 1, ...range }));
}

function typeTerm(terms: Terms, { type, nullable }: Constraints): Term {
  if (type === undefined) return terms.always;
  const names = (nullable ? ['null'] : []).concat(type);
  const options = jsonTypes.filter((name) => names.includes(name)).map((name) => terms.type(name));
  return terms.or(names.includes('integer') ? [...options, terms.multiple(1)] : options);
}

function numberTerms(terms: Terms, constraints: Constraints): Term[] {
  const { minimum, exclusiveMinimum, maximum, exclusiveMaximum, multipleOf } = constraints;
  return [
    minimum !== undefined &&
      terms.ifType(
        'number',
        terms.above(
          minimum,
          true,
          generatedLimits.some((limit) => minimum === -limit),
        ),
      ),
    exclusiveMinimum !== undefined && terms.ifType('number', terms.above(exclusiveMinimum, false)),
    maximum !== undefined &&
      terms.not(
        terms.above(
          maximum,
          false,
          generatedLimits.some((limit) => maximum === limit),
        ),
      ),
    exclusiveMaximum !== undefined && terms.not(terms.above(exclusiveMaximum, true)),
    multipleOf !== undefined && terms.ifType('number', terms.multiple(multipleOf)),
  ].filter((term) => term !== false);
}

function sizeTerms(terms: Terms, type: Sized, least?: number, most?: number): Term[] {
  return [
    least !== undefined && terms.ifType(type, terms.size(type, least)),
    most !== undefined && terms.not(terms.size(type, most + 1)),
  ].filter((term) => term !== false);
}
