// For sibling packages only: nothing here is supported.
export { lockfileSchema } from './format/layout';
export { createLocator } from './locate';
export { parseLockfile, readLockfileIfPresent } from './read';
export { NotAContractError } from './saved/contract';
export { readSaved, type Saved } from './saved/read-saved';
export { digestSnapshot, hashDescriptions } from './snapshot';
export { updateLockfile } from './write';
