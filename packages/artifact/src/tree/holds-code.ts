import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { parse, tokTypes, type Token } from 'acorn';
import type { ListedFile } from '../cache/file-index';

/** The first bytes of ELF, Mach-O and PE files. */
const nativeMagic = /^(?:7f454c46|c[ef]faedfe|feedfac[ef]|cafebabe|4d5a..00)/;
const wasmMagic = '0061736d';

/** A script with none of these can neither call, import, export nor assign anything. */
const acting = new Set([
  tokTypes.parenL,
  tokTypes.backQuote,
  tokTypes.eq,
  tokTypes.assign,
  tokTypes._new,
  tokTypes._import,
  tokTypes._export,
]);

export function isNative(file: ListedFile): boolean {
  return nativeMagic.test(magicOf(file));
}

/** Whether a file does something when it is loaded. Node loads a file of any name as JavaScript. */
export function holdsCode(file: ListedFile, { shellScripts = true } = {}): boolean {
  const magic = magicOf(file);
  if (nativeMagic.test(magic) || magic === wasmMagic) return true;
  const source = readFileSync(file.location, 'utf8');
  if (shellScripts && source.startsWith('#!')) return true;
  return acts(source, 'script') || acts(source, 'module');
}

function acts(source: string, sourceType: 'script' | 'module'): boolean {
  let isActing = false;
  const onToken = ({ type }: Token): void => {
    isActing ||= acting.has(type);
  };
  try {
    parse(source, { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true, onToken });
    return isActing;
  } catch (error) {
    // Nesting that is too much for this parser may not be too much for Node's.
    return !(error instanceof SyntaxError) || /stack space/.test(error.message);
  }
}

function magicOf({ location }: ListedFile): string {
  const handle = openSync(location, 'r');
  try {
    const magic = Buffer.alloc(4);
    return magic.toString('hex', 0, readSync(handle, magic));
  } finally {
    closeSync(handle);
  }
}
