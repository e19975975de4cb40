import type { default as Ajv, Options } from 'ajv/dist/core.js';
import { loadAjv, loadAjv2019, loadAjv2020 } from '#libraries';
import { isMultiple } from '../decimal';
import type { Dialect } from '../document/dialect';
import { hasDuplicates } from '../terms/evaluate';
import { unrounded } from './rounded';

const classes = {
  'draft-07': () => loadAjv().Ajv,
  '2019-09': () => loadAjv2019().Ajv2019,
  '2020-12': () => loadAjv2020().Ajv2020,
};

/** An ajv that takes schemas as servers write them, divides exactly and finds duplicates in linear time. */
export function createAjv(dialect: Dialect, options: Options): Ajv {
  const ajv = new (classes[dialect]())({
    strict: false,
    logger: false,
    validateSchema: false,
    ownProperties: true,
    ...options,
  });
  return ajv
    .removeKeyword('multipleOf')
    .addKeyword({
      keyword: 'multipleOf',
      type: 'number',
      errors: false,
      error: { message: ({ schema }) => `must be multiple of ${String(schema)}` },
      validate: (divisor: number, value: number) => isMultiple(value, divisor),
    })
    .removeKeyword('uniqueItems')
    .addKeyword({
      keyword: 'uniqueItems',
      type: 'array',
      errors: false,
      error: { message: 'must NOT have duplicate items' },
      validate: (unique: boolean, items: unknown[]) => !unique || !hasDuplicates(unrounded(items)),
    });
}
