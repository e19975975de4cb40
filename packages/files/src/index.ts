export { escapeInvisible } from './escape-invisible';
export { followLinks } from './follow-links';
export { lineOfPath, membersOf, type Member } from './lines';
export { parseCleanJson, parseJson } from './parse-json';
export { readText, readTextIfPresent, sizeLimit } from './read-text';
export { replaceFile, updateFile } from './replace-file';
