import type { default as Ajv, ErrorObject, Options, ValidateFunction } from 'ajv/dist/core.js';
import { loadAjv } from '#libraries';
import type { Budget } from '../budget';
import { cached } from '../cached';
import type { Schema } from '../document/constraints';
import type { SchemaDocument } from '../document/document';
import { referenceKeywords } from '../document/node';
import { someSchema } from '../document/subschemas';
import { sizeOf } from '../json';
import { integerFormats, stringFormats } from '../text/formats';
import { Languages } from '../text/languages';
import { adaptForAjv } from './adapt';
import { createAjv } from './create';
import { isMovable, toTemplate } from './template';

/** Following a reference runs a whole subschema, which the budget cannot see into. */
const stepsPerReference = 20;

/** An ajv holds on to all that it has compiled, so a shared one is replaced after this many. */
const mostShared = 200;

interface Compiler {
  ajv: Ajv;
  /** Those of the check that is running. */
  languages: Languages;
}

/** For each way of reading, an ajv and the templates that it has compiled. */
const shared = new Map<string, Compiler & { templates: Map<string, ValidateFunction> }>();

/** Says what is wrong with a value. It spends a budget, and runs patterns on our automata instead of backtracking. */
export function compileErrors(
  document: SchemaDocument,
  budget: Budget,
): (value: unknown) => ErrorObject[] {
  const validate = compileAlone(adaptForAjv(document), document, budget, { allErrors: true });
  return (value) => (validate(value) ? [] : (validate.errors ?? []));
}

/** The same for the verdict alone, which is far cheaper to prepare. */
export function compileVerdict(
  document: SchemaDocument,
  budget: Budget,
): (value: unknown) => boolean {
  const schema = adaptForAjv(document);
  // To stop at the first error, ajv nests a block for each property, which overflows the stack.
  const allErrors = someSchema(schema, (node) => sizeOf(node.properties) > 200);
  if (allErrors || !isMovable(schema)) {
    return compileAlone(schema, document, budget, { allErrors, messages: false });
  }
  const languages = new Languages(budget);
  const reading = [document.dialect, Boolean(document.reading.formats)].join();
  const compiler = cached(shared, reading, () =>
    Object.assign(createCompiler(document, languages, { $data: true, messages: false }), {
      templates: new Map<string, ValidateFunction>(),
    }),
  );
  const { rejecter, limits } = toTemplate(schema);
  const rejects = cached(compiler.templates, JSON.stringify(rejecter), () =>
    compileIn(compiler.ajv, rejecter),
  );
  if (compiler.templates.size >= mostShared) shared.delete(reading);
  return (value) => {
    compiler.languages = languages;
    return !rejects({ value, limits });
  };
}

function compileAlone(
  schema: Schema,
  document: SchemaDocument,
  budget: Budget,
  options: Options,
): ValidateFunction {
  const { ajv } = createCompiler(document, new Languages(budget), options);
  chargeForReferences(ajv, budget);
  return compileIn(ajv, schema);
}

function compileIn(ajv: Ajv, schema: Schema): ValidateFunction {
  // The code that tracks what was evaluated can throw, even where nothing needs it.
  ajv.opts.unevaluated = someSchema(
    schema,
    (node) => 'unevaluatedProperties' in node || 'unevaluatedItems' in node,
  );
  return ajv.compile(schema);
}

function createCompiler(
  { dialect, reading }: SchemaDocument,
  languages: Languages,
  options: Options,
): Compiler {
  // ajv tells patterns apart by `toString`.
  const regExp = (source: string): { test: (text: string) => boolean; toString: () => string } => ({
    test: (text) => compiler.languages.matches(source, text),
    toString: () => `/${source}/`,
  });
  const ajv = createAjv(dialect, {
    ...options,
    meta: false,
    inlineRefs: false,
    validateFormats: Boolean(reading.formats),
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- it is what draft-07 specifies
    ignoreKeywordsWithRef: reading.ignoreDraft7Siblings && dialect === 'draft-07',
    code: { optimize: false, regExp: Object.assign(regExp, { code: 'automaton' }) },
  });
  const compiler = { ajv, languages };
  if (reading.formats) addFormats(compiler);
  return compiler;
}

function addFormats(compiler: Compiler): void {
  const { ajv } = compiler;
  for (const [name, format] of stringFormats)
    ajv.addFormat(name, (text) => compiler.languages.inFormat(format, text));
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
