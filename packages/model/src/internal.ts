// For sibling packages only: nothing here is supported.
export type * from './connection';
export * from './contract';
export * from './error';
export * from './exact-number';
export type * from './finding';
export * from './group-by';
export * from './hints';
export * from './identity';
export * from './json';
export * from './json-text';
export * from './limits';
export * from './report';
export * from './revisions';
export type * from './rule';
export * from './run-rule';
export type * from './snapshot';
export * from './wire';
export * from './wording';
