export { findInstalledConfigs, findProjectConfigs, isClientConfig, type FoundConfig } from './find';
export { guardEntry, type GuardEntry, type GuardSetup } from './guard-entry';
export type { LaunchSettings } from './launch-settings';
export { readClientConfig, type ImportedEntry, type ReadOptions } from './read';
