export { contradictionsIn, type Contradiction } from './contradictions';
export { dialectNamed, dialectOf, type Dialect } from './document/dialect';
export { createResolver, type Resolver } from './document/references';
export { walkSchema } from './document/subschemas';
export { invalidExamples, validExample } from './examples';
export { checkInclusion, type Inclusion, type InclusionOptions } from './inclusion';
export { schemaProblems } from './problems';
export { createValidator } from './validator';
