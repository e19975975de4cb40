// For sibling packages only: nothing here is supported.
export { formatAnswer } from './console/answer';
export { formatContract } from './console/contract';
export { formatRule, formatRuleList } from './console/rules';
export { formatRelease } from './markdown/release';
export { inert, inertJson, inertLines } from './text/inert';
