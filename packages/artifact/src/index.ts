export { captureIdentity, type IdentityRequest } from './capture';
export { programName, splitWords } from './command';
export { collectLaunch } from './launch';
export { filesPinnedBy } from './pinned-files';
export { identityPlugin } from './rules/rules';
