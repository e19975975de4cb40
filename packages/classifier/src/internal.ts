// For sibling packages only: nothing here is supported.
export { diffComparable } from './diff-snapshots';
export { pathTo } from './pointers';
export { releaseOf } from './release';
export { isVocabulary } from './vocabulary';
export { isName } from './wording';
