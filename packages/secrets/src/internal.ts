// For sibling packages only: nothing here is supported.
export { findInCommand, findSecrets, replaceFound, type Found } from './find';
export { isOpaque, isWeak, tokenShapes } from './signs';
