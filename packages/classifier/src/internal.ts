// For sibling packages only: nothing here is supported.
export { comparableContract } from './comparable-contract';
export { pathTo } from './pointers';
export { isVocabulary } from './vocabulary';
export { isName } from './wording';
