export { diffExtensions, type FileChange } from './diff-extensions';
