import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '@mcpward/files';
import { compareText, type ExtensionFile, type FileKind } from '@mcpward/model';
import { checkLimit, isPastLimit } from './limits';
import { walk, withSlashes, type EntryType } from './walk';

const proseName = /\.(?:md|mdx|markdown|txt|rst)$/i;
const codeName =
  /\.(?:(?:ba|z|fi|k)?sh|[cm]?[jt]sx?|pyw?|rb|pl|php|lua|psm?1|bat|cmd|vbs|go|rs|swift|applescript|awk|mk)$|(?:^|\/)(?:(?:gnu)?makefile|justfile)$/i;
/** Text by its name, that is really a list for a package manager. */
const dependencyList = /(?:^|\/)(?:requirements|constraints)[^/]*\.txt$/i;

type Content = Pick<ExtensionFile, 'kind' | 'text' | 'digest'>;

/** Reads what is at a path. Without a `kind`, the name and the content tell it. */
export function readEntry(file: string, type: EntryType, kind?: FileKind): Content {
  if (type === 'link') return { kind: 'link', text: withSlashes(readlinkSync(file)) };
  if (type === 'packages') return { kind: 'folder', digest: digestFolder(file) };
  return contentOf(file, readFileSync(file), kind);
}

export function contentOf(file: string, bytes: Buffer, kind?: FileKind): Content {
  const found = kind ?? kindOf(withSlashes(file), bytes);
  if (found === 'binary') return { kind: found, digest: digestOf(bytes) };
  if (found === 'script' || found === 'data') {
    const digest = digestText(bytes);
    if (found === 'data' && isPastLimit('textBytes', bytes.length)) return { kind: found, digest };
    checkLimit('textBytes', bytes.length, file);
    return { kind: found, text: textOf(bytes), digest };
  }
  checkLimit('textBytes', bytes.length, file);
  // A client reads past a stray byte, and so must we. UTF-16 is refused by name.
  const isUtf16 = /^(?:fffe|feff)/.test(bytes.toString('hex', 0, 2));
  return {
    kind: found,
    text: isUtf16 ? decodeText(bytes, file) : textOf(bytes).replaceAll('\r', '\n'),
  };
}

/** Python writes these beside a module as it runs. One that is checked by time, and not by hash, cannot be shipped. */
export function isLocalBytecode(file: string): boolean {
  const source = file.replace(/__pycache__[\\/](\w+)\.[a-z]+-?\d+[\w.-]*\.pyc$/, '$1.py');
  return source !== file && existsSync(source) && readFileSync(file)[4] === 0;
}

export function isCodeName(path: string): boolean {
  return codeName.test(path);
}

export function isProseName(path: string): boolean {
  return proseName.test(path) && !dependencyList.test(path);
}

function kindOf(path: string, bytes: Buffer): FileKind {
  // A shell runs a script that has binary data after its first line.
  if (
    bytes
      .toString('latin1', 0, 5)
      .replace(/^\xEF\xBB\xBF/, '')
      .startsWith('#!')
  )
    return 'script';
  if (codeName.test(path)) return 'script';
  if (isProseName(path) && bytes[0] !== 0xff && bytes[0] !== 0xfe) return 'text';
  return bytes.subarray(0, 8000).includes(0) ? 'binary' : 'data';
}

const decoder = new TextDecoder();

function textOf(bytes: Buffer): string {
  return decoder.decode(bytes).replaceAll('\r\n', '\n');
}

/** With LF line ends, one at the very end, and no byte order mark. In Latin-1, no other difference is lost. */
function digestText(bytes: Buffer): string {
  const text = bytes
    .toString('latin1')
    .replace(/^\xEF\xBB\xBF/, '')
    .replaceAll('\r\n', '\n');
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return digestOf(Buffer.from(`${text.slice(0, end)}\n`, 'latin1'));
}

function digestFolder(folder: string): string {
  let total = 0;
  const entries = [...walk(folder)].sort(([a], [b]) => compareText(a, b));
  const lines = entries.flatMap(([path, type]) => {
    const file = join(folder, path);
    if (type !== 'file') return JSON.stringify([path, readEntry(file, type)]);
    checkLimit('bytes', (total += statSync(file).size), folder);
    return isLocalBytecode(file) ? [] : JSON.stringify([path, digestOf(readFileSync(file))]);
  });
  return digestOf(lines.join('\n'));
}

export function digestOf(content: Buffer | string): string {
  return `sha256:${createHash('sha256').update(content).digest('hex')}`;
}
