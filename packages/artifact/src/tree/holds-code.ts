import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import type { ListedFile } from '../cache/file-index';
import { isCode } from '../reach/is-code';

/** The first bytes of ELF, Mach-O and PE files. */
const nativeMagic = /^(?:7f454c46|c[ef]faedfe|feedfac[ef]|cafebabe|4d5a..00)/;
const wasmMagic = /^0061736d/;
const sqliteMagic = Buffer.from('SQLite format 3\0').toString('hex');
/** A line of a `.env` file or a log, which is JavaScript too, by accident. */
const setting = /^(?:\w+=(?:"[^"\\]*"|'[^'\\]*'|[\w.:+-]*))?$/;

export function isNative(file: ListedFile): boolean {
  return nativeMagic.test(magicOf(file));
}

/** Whether a file does something when it is loaded. Node loads a file of any name as JavaScript. */
export function holdsCode(
  file: ListedFile,
  { shellScripts = true, settings = true } = {},
): boolean {
  const magic = magicOf(file);
  if (nativeMagic.test(magic) || wasmMagic.test(magic)) return true;
  // A database may be large, and no script starts so.
  if (magic === sqliteMagic) return false;
  const source = readFileSync(file.location, 'utf8');
  if (shellScripts && source.startsWith('#!')) return true;
  return (
    (settings || !source.split(/[\r\n]/).every((line) => setting.test(line))) && isCode(source)
  );
}

function magicOf({ location }: ListedFile): string {
  const handle = openSync(location, 'r');
  try {
    const magic = Buffer.alloc(16);
    return magic.toString('hex', 0, readSync(handle, magic));
  } finally {
    closeSync(handle);
  }
}
