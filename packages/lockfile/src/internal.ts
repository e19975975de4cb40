// For sibling packages only: nothing here is supported.
export { readConflict, type Conflict } from './conflict/read-conflict';
export { settleConflict, writeSettled } from './conflict/settle';
export { lockfileSchema } from './format/layout';
export { createFileLocator } from './locate';
export { lockedAt } from './locked-at';
export { noLockError, refuseLostLock, requireLock } from './lost-lock';
export { asOpenLock, asOpenPin, openLockfileIfPresent, type OpenPin } from './open';
export { lockWith, pinIn, toPin, writePins, type Pin } from './pins';
export { readLockfileIfPresent } from './read';
export { NotAContractError } from './saved/contract';
export { readSaved, type Saved } from './saved/read-saved';
export { hashDescriptions } from './snapshot';
