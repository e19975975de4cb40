// For sibling packages only: nothing here is supported.
export { schemaError, type ValidatorError } from './schema-error';
export { isWithin } from './is-within';
