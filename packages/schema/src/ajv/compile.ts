import type { default as Ajv, Options, ValidateFunction } from 'ajv/dist/core.js';
import { loadAjv } from '#libraries';
import type { Budget } from '../budget';
import type { SchemaDocument } from '../document/document';
import { referenceKeywords } from '../document/node';
import { someSchema } from '../document/subschemas';
import { sizeOf } from '../json';
import { integerFormats, stringFormats } from '../text/formats';
import { Languages } from '../text/languages';
import { adaptForAjv } from './adapt';
import { createAjv } from './create';

/** Following a reference runs a whole subschema, which the budget cannot see into. */
const stepsPerReference = 20;

/** A validator that spends a budget, and runs patterns on our automata instead of backtracking. */
export function compile(
  document: SchemaDocument,
  ajvOptions: Options,
  budget: Budget,
): ValidateFunction {
  const { dialect, reading } = document;
  const { formats, ignoreDraft7Siblings } = reading;
  const schema = adaptForAjv(document);
  const languages = new Languages(budget);
  // ajv tells patterns apart by `toString`.
  const regExp = (source: string): { test: (text: string) => boolean; toString: () => string } => ({
    test: (text) => languages.matches(source, text),
    toString: () => `/${source}/`,
  });
  const ajv = createAjv(dialect, {
    // To stop at the first error, ajv nests a block for each property, which overflows the stack.
    allErrors: someSchema(schema, (node) => sizeOf(node.properties) > 200),
    ...ajvOptions,
    meta: false,
    inlineRefs: false,
    validateFormats: Boolean(formats),
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- it is what draft-07 specifies
    ignoreKeywordsWithRef: ignoreDraft7Siblings && dialect === 'draft-07',
    code: { optimize: false, regExp: Object.assign(regExp, { code: 'automaton' }) },
  });
  // The code that tracks what was evaluated can throw, even where nothing needs it.
  ajv.opts.unevaluated = someSchema(
    schema,
    (node) => 'unevaluatedProperties' in node || 'unevaluatedItems' in node,
  );
  if (formats) addFormats(ajv, languages);
  chargeForReferences(ajv, budget);
  return ajv.compile(schema);
}

function addFormats(ajv: Ajv, languages: Languages): void {
  for (const [name, format] of stringFormats)
    ajv.addFormat(name, (text) => languages.inFormat(format, text));
  for (const [name, bound = Infinity] of integerFormats) {
    ajv.addFormat(name, {
      type: 'number',
      validate: (value: number) => Number.isInteger(value) && value >= -bound && value < bound,
    });
  }
}

/** Only references can make validation take longer than the sizes of schema and value multiplied. */
function chargeForReferences(ajv: Ajv, budget: Budget): void {
  const { _ } = loadAjv();
  const charge = (): void => budget.spend(stepsPerReference);
  for (const keyword of referenceKeywords) {
    const definition = ajv.getKeyword(keyword);
    if (typeof definition !== 'object' || !('code' in definition)) continue;
    const { code } = definition;
    definition.code = (context, type) => {
      context.gen.code(_`${context.gen.scopeValue('func', { ref: charge })}()`);
      code(context, type);
    };
  }
}
