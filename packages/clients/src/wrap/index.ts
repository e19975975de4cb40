// For sibling packages only: nothing here is supported.
export { flagWords } from '../guard-entry';
export { launchers } from './form';
export { portablePath } from './own-path';
export { unwrapConfig, wrapConfig, wrappedEntry, type Outcome, type Rewritten } from './rewrite';
export type { GuardWords } from './wrapping';
