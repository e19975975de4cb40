import { posix } from 'node:path';
import { compareText, groupBy, McpwardError, nameOfSign, type Sign } from '@mcpward/model/internal';
import { readData, readManifest } from './data';
import { isBinary, isScript, isSideFile, startsNode, startsOther } from './file-kinds';
import { detailOf, markOf } from './signs';
import { readSource } from './source';

export interface PackageFile {
  /** Relative to the package, with forward slashes. */
  path: string;
  read(): Buffer;
}

const decoder = new TextDecoder();

/**
 * What a package's code reaches. It reads each script but tests and examples, and then any file,
 * whatever its name, that a manifest or the code read so far leads to.
 */
export function readPackage(files: readonly PackageFile[]): Sign[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byName = groupBy(files, ({ path }) => posix.basename(path));
  const namesakesOf = (path: string): PackageFile[] => byName.get(posix.basename(path)) ?? [];
  const signs: Sign[][] = [];
  /** A set that grows while it is walked. */
  const toRead = new Set<PackageFile>();

  function follow(from: string, specifier: string): void {
    const target = posix.join(posix.dirname(from), specifier);
    if (target.includes('*')) {
      const start = target.slice(0, target.indexOf('*'));
      for (const file of files)
        if (file.path.startsWith(start) && isScript(file.path)) toRead.add(file);
      return;
    }
    const file = ['', '.js', '.json', '/index.js']
      .map((ending) => byPath.get(posix.normalize(target + ending)))
      .find(Boolean);
    if (file) toRead.add(file);
  }

  for (const file of files) {
    const { path } = file;
    if (isScript(path)) {
      if (!isSideFile(path)) toRead.add(file);
    } else if (posix.basename(path) === 'package.json') {
      const manifest = readManifest(decoder.decode(file.read()), path);
      signs.push(manifest.signs);
      for (const entry of manifest.entries) follow(path, entry);
    } else if (path === 'binding.gyp') {
      signs.push([{ kind: 'install', detail: 'node-gyp rebuild', file: path, line: 1, text: '' }]);
    } else if (!/\.([cm]?ts|map|md|json)$/.test(path) && !isSideFile(path)) {
      const bytes = file.read();
      if (isBinary(path, bytes) || startsNode(bytes)) toRead.add(file);
    }
  }

  for (const file of toRead) {
    const { path } = file;
    const bytes = file.read();
    if (isBinary(path, bytes) || (startsOther(bytes) && !isScript(path))) {
      const kind = isBinary(path, bytes) ? 'native' : 'unread';
      signs.push([
        { kind, detail: detailOf(path), file: path, line: 1, text: '', mark: markOf(bytes, 8) },
      ]);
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
