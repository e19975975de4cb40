import { posix } from 'node:path';
import {
  compareText,
  groupBy,
  McpwardError,
  nameOfSign,
  type Sign,
  type SignKind,
} from '@mcpward/model/internal';
import { readData, readManifest } from './data';
import {
  isBinary,
  isForTools,
  isScript,
  isSideFile,
  pathsOf,
  startsNode,
  startsOther,
} from './file-kinds';
import { isCode } from './is-code';
import { detailOf, markOf } from './signs';
import { readSource } from './source';

export interface PackageFile {
  /** Relative to the package, with forward slashes. */
  path: string;
  read: () => Buffer;
}

const decoder = new TextDecoder();

/** What `require` tries after a path, in its order. */
const endings = ['', '.js', '.json', '.node', '/index.js', '/index.json', '/index.node'];

/**
 * What a package's code reaches. It reads each file that holds code, whatever its name, but for
 * tests, examples and types. Those are read if a manifest or the code read so far leads to them.
 */
export function readPackage(files: readonly PackageFile[]): Sign[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byName = groupBy(files, ({ path }) => posix.basename(path));
  const namesakesOf = (path: string): PackageFile[] => byName.get(posix.basename(path)) ?? [];
  const signs: Sign[][] = [];
  /** A set that grows while it is walked. */
  const toRead = new Set<PackageFile>();

  function filesAt(from: string, specifier: string): PackageFile[] {
    return pathsOf(specifier).flatMap((written) => {
      const target = posix.join(posix.dirname(from), written);
      if (target.includes('*')) {
        const start = target.slice(0, target.indexOf('*'));
        const end = target.slice(target.lastIndexOf('*') + 1);
        const fits = (path: string): boolean =>
          isForTools(end) ? path.endsWith(end) : isScript(path);
        return files.filter(({ path }) => path.startsWith(start) && fits(path));
      }
      return (
        endings.map((ending) => byPath.get(posix.normalize(target + ending))).find(Boolean) ?? []
      );
    });
  }

  function follow(from: string, specifier: string): void {
    for (const file of filesAt(from, specifier)) toRead.add(file);
  }

  for (const file of files) {
    const { path } = file;
    if (isScript(path)) {
      if (!isSideFile(path)) toRead.add(file);
    } else if (posix.basename(path) === 'package.json') {
      const manifest = readManifest(decoder.decode(file.read()), path);
      signs.push(manifest.signs);
      for (const entry of manifest.entries) follow(path, entry);
      const forTools = new Set(manifest.toolEntries.flatMap((entry) => filesAt(path, entry)));
      for (const each of forTools) if (canBeLoaded(each)) toRead.add(each);
    } else if (/\.gypi?$/.test(path) && byPath.has('binding.gyp')) {
      if (path === 'binding.gyp')
        signs.push([
          { kind: 'install', detail: 'node-gyp rebuild', file: path, line: 1, text: '' },
        ]);
      // It can name any command.
      signs.push([wholeFile('unread', path, file.read())]);
    } else if (!path.endsWith('.json') && !isForTools(path) && !isSideFile(path)) {
      if (canBeLoaded(file)) toRead.add(file);
    }
  }

  for (const file of toRead) {
    const { path } = file;
    const bytes = file.read();
    if (isBinary(path, bytes) || (startsOther(bytes) && !isScript(path))) {
      signs.push([wholeFile(isBinary(path, bytes) ? 'native' : 'unread', path, bytes)]);
    } else if (path.endsWith('.json')) {
      if (posix.basename(path) !== 'package.json')
        signs.push(readData(decoder.decode(bytes), path));
    } else {
      const reading = readSource(decoder.decode(bytes), path);
      if (reading.excess)
        throw new McpwardError(`${path} ${reading.excess}, so it cannot be read.`);
      signs.push(reading.signs);
      for (const specifier of reading.loads) {
        if (specifier.startsWith('.')) follow(path, specifier);
        if (specifier.includes('*')) for (const named of namesakesOf(specifier)) toRead.add(named);
      }
      for (const named of reading.paths.flatMap(namesakesOf)) {
        if (isScript(named.path) || named.path.endsWith('.json')) toRead.add(named);
      }
    }
  }

  const inOrder = signs.flat().sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return [...groupBy(inOrder, nameOfSign).values()].flatMap((uses) =>
    uses.filter(({ mark }, index) => index === 0 || mark !== undefined),
  );
}

function canBeLoaded({ path, read }: PackageFile): boolean {
  const bytes = read();
  // Some declarations of types start with a shebang, and nothing runs them for that.
  const isProgram = startsNode(bytes) && !isForTools(path);
  return isBinary(path, bytes) || isProgram || isCode(decoder.decode(bytes));
}

function wholeFile(kind: SignKind, path: string, bytes: Buffer): Sign {
  return { kind, detail: detailOf(path), file: path, line: 1, text: '', mark: markOf(bytes, 8) };
}
