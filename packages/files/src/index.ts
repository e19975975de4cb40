export { escapeInvisible } from './escape-invisible';
export { followLinks } from './follow-links';
export { isFile } from './is-file';
export { lineOfPath, membersOf, type Member } from './lines';
export { parseCleanJson, parseJson } from './parse-json';
export { decodeText, readText, readTextIfPresent, sizeLimit } from './read-text';
export { replaceFile, updateFile } from './replace-file';
