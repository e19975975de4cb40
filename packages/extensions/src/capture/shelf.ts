import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { ExtensionFile } from '@mcpward/model';
import { parseFile } from '../read/parse-file';
import { checkLimit } from './limits';
import { readEntry } from './read-file';
import { withSlashes, type EntryType } from './walk';

type Known = Pick<ExtensionFile, 'path' | 'client' | 'plugin'> &
  Partial<Pick<ExtensionFile, 'kind'>>;

/** The files of one extension that have been read, within the limits. */
export class Shelf {
  readonly files = new Map<string, ExtensionFile>();
  /** Why, by path. */
  readonly leftOut = new Map<string, string>();
  private bytes = 0;

  constructor(readonly folder: string) {}

  pathOf(file: string): string {
    return withSlashes(relative(this.folder, file));
  }

  /** Refuses by size alone, so that too much is refused before any of it is read. */
  reserve(paths: readonly string[]): void {
    checkLimit('files', this.files.size + paths.length, this.folder);
    for (const file of paths.map((path) => join(this.folder, path))) {
      const { size } = statSync(file);
      checkLimit('fileBytes', size, file);
      checkLimit('bytes', (this.bytes += size), this.folder);
    }
  }

  /** Reads a file without keeping it. */
  read(known: Known, type: EntryType = 'file'): Promise<ExtensionFile> {
    return parseFile({ ...known, ...readEntry(join(this.folder, known.path), type, known.kind) });
  }

  keep(file: ExtensionFile): ExtensionFile {
    this.files.set(file.path, file);
    return file;
  }
}
