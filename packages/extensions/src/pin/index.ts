// Touches no file, so that the gate can use it.
export { placeIn } from '../read/place';
export { describeFiles, extentOf } from './describe';
export { isSamePin } from './pin';
export { redactorOf } from './redact';
export { extensionOf } from './restore';
