export { programName, splitWords } from './command';
export { filesPinnedBy } from './pinned-files';
export { prepareCode, type Code, type CodeRequest } from './prepare';

export { identityPlugin } from './rules/rules';
