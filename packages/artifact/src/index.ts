export { programName, splitWords } from './command';
export { filesPinnedBy } from './pinned-files';
export { prepareCode, type Code, type CodeRequest } from './prepare';
export type { Confine } from './reference';
export { identityPlugin } from './rules/rules';
