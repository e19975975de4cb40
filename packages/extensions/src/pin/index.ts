// Touches no file, so that the gate can use it.
export { placeIn } from '../read/place';
export { Masker, type Folders } from './mask';
export { fileOf, isSameFile, pinExtension } from './pin';
