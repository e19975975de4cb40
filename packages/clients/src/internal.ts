// For sibling packages only: nothing here is supported.
export { describeLaunch } from './describe-launch';
export {
  clientFolders,
  roleAt,
  userFoldersOf,
  type Role,
  type UserFolder,
} from './extension-places';
export type { Machine } from './machine';
export { installedFiles, otherProjects } from './installed';
export { guardedByName, guardedInFull } from './guarded-launch';
export { readServers, type ConfigFile, type ImportOptions } from './import-servers';
export { leadsIn } from './leads';
export { asStarted } from './wrap/as-started';
export { filesMeantBy } from './wrap/own-path';
export { whyUnguarded } from './wrap/why-unguarded';
export { withoutGuards } from './wrap/without-guards';
export { targetOf, type Launchable } from './target';
