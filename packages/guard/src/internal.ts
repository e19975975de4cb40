// For sibling packages only: nothing here is supported.
export { Operator } from './operator/operator';
export { Screen } from './results/screen';
