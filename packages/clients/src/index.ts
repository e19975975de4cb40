export { findInstalledConfigs, findProjectConfigs, isClientConfig, type FoundConfig } from './find';
export type { LaunchSettings } from './launch-settings';
export { readClientConfig, type ImportedEntry } from './read';
