// For sibling packages only: nothing here is supported.
export { cacheFolder, keyOf, rememberBytes } from './cache/folder';
