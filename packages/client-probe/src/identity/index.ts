// For sibling packages only: nothing here is supported.
export { captureIdentity } from './capture';
export { kindOf, programName, splitWords } from './command';
export { referenceOf } from './launchers';
export { filesPinnedBy } from './pinned-files';
