const script = /\.[cm]?js$/i;
const sideFolder = /(^|\/)(tests?|__tests__|__mocks__|spec|examples?|benchmarks?|bench|coverage)\//;
const sideName = /(^|[./_-])(tests?|spec|bench)\.[cm]?js$/;

/** ELF, Mach-O in its three forms, and WebAssembly. */
const binaryMagic = ['7f454c46', 'cffaedfe', 'cefaedfe', 'cafebabe', '0061736d'];

export function isScript(path: string): boolean {
  return script.test(path);
}

/** A test, an example or the like, by its name. It is read only if other code leads to it. */
export function isSideFile(path: string): boolean {
  return sideFolder.test(path) || sideName.test(path);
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
