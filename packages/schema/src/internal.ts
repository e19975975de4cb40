// For sibling packages only: nothing here is supported.
export type { Problem } from './ajv/problem';
export { contradictionsIn, type Contradiction } from './contradictions';
export * from './describe';
export { schemaFaults } from './document/faults';
export type { Answer, SchemaSource } from './engine';
export { invalidExamples, validExample, type InvalidExample } from './examples';
export { createFinder, type Finder, type Question } from './finder';
export { schemaProblems } from './problems';
export { createValidator, type Validation } from './validator';
