export { captureIdentity, type IdentityRequest } from './capture';
export { programName, splitWords } from './command';
export { filesPinnedBy } from './pinned-files';
export { identityPlugin } from './rules/rules';
