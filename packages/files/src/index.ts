export { parseDocument, readDocument, readToml, type Document } from './document';
export { editValue, type Edit } from './edit/edit';
export { escapeInvisible } from './escape-invisible';
export { followLinks } from './follow-links';
export { runGit, wasTracked } from './git';
export { isFile } from './is-file';
export { JsonError } from './json-reading';
export { lineOfPath, membersOf, type Member } from './lines';
export { refuseOverwrites, type FileUse } from './overwrites';
export { parseCleanJson, parseJson } from './parse-json';
export {
  decodeText,
  readBytesIfPresent,
  readChunks,
  readText,
  readTextIfPresent,
  sizeLimit,
} from './read-text';
export { replaceFile, updateFile } from './replace-file';
