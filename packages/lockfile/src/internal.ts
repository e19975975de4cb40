// For sibling packages only: nothing here is supported.
export { createLocator } from './locate';
export { parseLockfile, readLockfileIfPresent } from './read';
export { NotAContractError } from './saved/contract';
export { readSaved, type Saved } from './saved/read-saved';
export { digestSnapshot, hashDescriptions } from './snapshot';
export { followLinks } from './text/follow-links';
export { membersOf } from './text/lines';
export { parseJson } from './text/parse-json';
export { readText } from './text/read-text';
export { replaceFile } from './text/replace-file';
export { updateLockfile } from './write';
