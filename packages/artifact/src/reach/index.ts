export { readPackage, type PackageFile } from './package';
export { readSource, type SourceReading } from './source';
export { readerVersion } from './version';
