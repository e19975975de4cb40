// For sibling packages only: nothing here is supported.
export { callTool, describeAnswer, type Answer } from './call';
export { planCases } from './cases/plan';
export { filesMatching, readSuites } from './cases/read-suites';
export type { LocatedSuite } from './cases/suite';
export { suiteSchema } from './cases/suite-schema';
export * from './recording';
export { judgeOutput } from './rules/behavioral/output-schema';
export { callRules } from './rules/calls';
export { inferOutputShapes } from './shapes/infer';
