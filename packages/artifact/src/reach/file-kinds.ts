import { posix } from 'node:path';
import { unescape } from 'node:querystring';

const script = /\.[cm]?js$/i;
const sideFolder = /(^|\/)(tests?|__tests__|__mocks__|spec|examples?|benchmarks?|bench|coverage)\//;
const sideName = /(^|[./_-])(tests?|spec|bench)\.[cm]?js$/;
const notForNode = /\.([cm]?tsx?|map|md)$/;
/** Up to the end of the name of the innermost package that a path lies in. */
const toPackage = /^(.*\/)?node_modules\/(@[^/]+\/)?[^/]+/s;

/** ELF, Mach-O in its three forms, and WebAssembly. */
const binaryMagic = ['7f454c46', 'cffaedfe', 'cefaedfe', 'cafebabe', '0061736d'];

export function isScript(path: string): boolean {
  return script.test(path);
}

/** A test, an example or the like, by its name. It is read only if other code leads to it. */
export function isSideFile(path: string): boolean {
  const inPackage = path.replace(toPackage, '');
  return sideFolder.test(inPackage) || sideName.test(inPackage);
}

/** Types, source maps and documents. Node would load one all the same, if it held JavaScript. */
export function isForTools(path: string): boolean {
  return notForNode.test(path);
}

/** Whether a specifier leads into another package, to a file that is not read for its own sake. */
export function leadsOutOfSight(from: string, specifier: string): boolean {
  const isRelative = specifier.startsWith('.');
  return pathsOf(specifier).some((path) => {
    const target = isRelative ? posix.join(posix.dirname(from), path) : path;
    const inOther = isRelative
      ? /^(?:\.\.\/)+(.+)/.exec(target)?.[1]
      : /^(?:@[^/]+\/)?\w[^/]*\/(.+)/.exec(target)?.[1];
    if (inOther === undefined) return false;
    return isForTools(inOther) || ['', '.js', '/'].some((ending) => isSideFile(inOther + ending));
  });
}

/** `require` takes a specifier as a path, and `import` as a URL. */
export function pathsOf(specifier: string): string[] {
  return [...new Set([specifier, unescape(specifier.replace(/(?<!^)[?#].*/s, ''))])];
}

export function isBinary(path: string, bytes: Buffer): boolean {
  const isWindowsProgram =
    bytes.toString('latin1', 0, 2) === 'MZ' && bytes.subarray(0, 64).includes(0);
  return (
    path.endsWith('.node') || isWindowsProgram || binaryMagic.includes(bytes.toString('hex', 0, 4))
  );
}

export function startsNode(bytes: Buffer): boolean {
  return /^#!.*\bnode\b/.test(bytes.toString('latin1', 0, 100));
}

/** A program for a shell or another interpreter. */
export function startsOther(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 2) === '#!' && !startsNode(bytes);
}
