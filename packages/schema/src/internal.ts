// For sibling packages only: nothing here is supported.
export type { Problem } from './ajv/problem';
export * from './describe';
export { schemaFaults } from './document/faults';
export { keywordRole, type KeywordRole } from './document/keywords';
export { isBan, isSchema, someSchema, subschemasOf, type Subschema } from './document/subschemas';
export type { Answer, SchemaSource } from './engine';
export { createFinder, type Finder, type Question } from './finder';
export { createValidator, type Validation } from './validator';
