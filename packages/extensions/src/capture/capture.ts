import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { compareText, McpwardError, type Extension, type ExtensionFile } from '@mcpward/model';
import { parseFile } from '../read/parse-file';
import { Layout } from './layout';
import { checkLimit } from './limits';
import { isLocalBytecode, readEntry } from './read-file';
import { walk, withSlashes, type EntryType } from './walk';

/** Reads a folder or file of extensions. It runs nothing, and follows no link out of the folder. */
export async function captureExtension(path: string): Promise<Extension> {
  if (!existsSync(path)) throw new McpwardError(`${path} does not exist.`);
  const isFolder = statSync(path).isDirectory();
  const folder = isFolder ? resolve(path) : dirname(resolve(path));
  const entries = isFolder ? walk(folder) : new Map<string, EntryType>([[basename(path), 'file']]);
  const layout = new Layout(withSlashes(folder), entries.keys());
  const read = (own: string, type: EntryType): Promise<ExtensionFile> => {
    const role = layout.roleOf(own);
    const content = readEntry(join(folder, own), type, role?.kind);
    return parseFile({ path: own, ...role, plugin: layout.pluginOf(own), ...content });
  };
  for (const [own, type] of entries) {
    const kind = layout.roleOf(own)?.kind;
    if (kind === 'manifest' || kind === 'marketplace') layout.learnFrom(await read(own, type));
  }
  const isProject = existsSync(join(folder, '.git'));
  const files: ExtensionFile[] = [];
  for (const [own, type] of [...entries].sort(([a], [b]) => compareText(a, b))) {
    if (isProject && !layout.roleOf(own) && !layout.isBundled(own)) continue;
    if (type === 'file' && isLocalBytecode(join(folder, own))) continue;
    checkLimit('files', files.push(await read(own, type)), path);
  }
  return { folder, files, leftOut: [] };
}
