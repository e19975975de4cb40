import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { clientFolders, roleAt, type UserFolder } from '@mcpward/clients/internal';
import {
  compareText,
  McpwardError,
  messageOf,
  type Extension,
  type ExtensionFile,
} from '@mcpward/model';
import { codeOf } from '@mcpward/model/internal';
import { isWithin } from '@mcpward/files/internal';
import { splitFrontMatter } from '../read/front-matter';
import { Layout, ownerOf } from './layout';
import { ignoredIn, personalName } from './personal';
import { isLocalBytecode } from './read-file';
import { projectAround, References } from './references';
import { Shelf } from './shelf';
import { walk, withSlashes, type EntryType } from './walk';

export interface CaptureOptions {
  /** How far calls and imports are followed. By default to the folder, or the project of a client's folder. */
  project?: string;
  /** Leave out what git ignores and only this machine has, such as `settings.local.json`. */
  shared?: boolean;
  /** Files that are no part of it, such as the lockfile. */
  except?: readonly string[];
  /** Set if it is a client's folder in the user's home, most of which is the client's own state. */
  userFolder?: UserFolder;
  /** Set for an installed plugin, with what its marketplace adds to it. */
  plugin?: { entry?: ExtensionFile };
}

type Entries = Map<string, EntryType>;

/** Reads a folder or file of extensions. It runs nothing, and follows no link out of the folder. */
export async function captureExtension(
  path: string,
  options: CaptureOptions = {},
): Promise<Extension> {
  try {
    return await capture(resolve(path), options);
  } catch (cause) {
    if (codeOf(cause) === undefined) throw cause;
    const isMissing = !existsSync(path);
    throw new McpwardError(
      isMissing ? `${path} does not exist.` : `Could not read ${path}: ${messageOf(cause)}.`,
      {
        remedy: 'Check the path, and that you may read all that is in it.',
        cause,
      },
    );
  }
}

async function capture(named: string, options: CaptureOptions): Promise<Extension> {
  const start = withWholePlugin(named);
  const stats = statSync(start);
  const isSingleFile = !stats.isDirectory();
  if (isSingleFile && !stats.isFile())
    throw new McpwardError(`${named} is neither a file nor a folder.`);
  const folder = isSingleFile ? dirname(start) : start;
  const shelf = new Shelf(realpathSync.native(folder));
  const { userFolder, plugin, except = [] } = options;
  const context = userFolder?.name ?? withSlashes(folder);

  const entries: Entries = isSingleFile
    ? new Map([[basename(start), 'file']])
    : walk(folder, entersOf(context, userFolder));
  for (const file of except.filter((one) => existsSync(one)))
    entries.delete(shelf.pathOf(join(realpathSync.native(dirname(file)), basename(file))));
  const takesAll = isSingleFile || !isProject(folder, entries);
  const layout = new Layout(
    context,
    [...entries.keys()],
    !takesAll || projectAround(folder) !== undefined,
  );
  await readManifests(layout, shelf, entries, plugin);
  for (const [path, type] of entries) {
    const isLoaded = takesAll || layout.roleOf(path) !== undefined || layout.isBundled(path);
    if (!isLoaded || (type === 'file' && isLocalBytecode(join(folder, path)))) entries.delete(path);
  }
  if (options.shared && !isSingleFile) await leaveOutUnshared(shelf, entries, layout);

  shelf.reserve([...entries].flatMap(([path, type]) => (type === 'file' ? path : [])));
  for (const [path, type] of entries) {
    const file = await shelf.read(
      { path, ...layout.roleOf(path), plugin: layout.pluginOf(path) },
      type,
    );
    const isLoneText = isSingleFile && file.kind === 'text';
    shelf.keep(isLoneText ? await shelf.read({ path, kind: loneKindOf(file) }) : file);
    if (type === 'link')
      shelf.leftOut.set(
        path,
        'links out of the folder, in a circle or to nowhere are not followed',
      );
  }
  if (plugin?.entry) shelf.keep(plugin.entry);
  await new References(shelf, projectOf(shelf.folder, options)).add();
  return {
    folder: shelf.folder,
    isSingleFile,
    files: [...shelf.files.values()].sort((a, b) => compareText(a.path, b.path)),
    leftOut: [...shelf.leftOut].map(([path, reason]) => ({ path, reason })),
  };
}

/** A manifest means nothing without the files that it speaks for. */
function withWholePlugin(named: string): string {
  const path = withSlashes(/[\\/]\.\w+-plugin$/.test(named) ? join(named, 'plugin.json') : named);
  const { kind } = roleAt(path) ?? {};
  return (kind === 'manifest' || kind === 'marketplace') && existsSync(named)
    ? resolve(ownerOf(path))
    : named;
}

function entersOf(context: string, userFolder?: UserFolder): (path: string) => boolean {
  return (path) => {
    const whole = posix.join(context, path);
    const isCheckout =
      /\/\.claude\/worktrees\/[^/]+$/.test(whole) && existsSync(join(whole, '.git'));
    if (!userFolder) return !isCheckout;
    return path.includes('/') || userFolder.holds.includes(path) || roleAt(whole) !== undefined;
  };
}

async function readManifests(
  layout: Layout,
  shelf: Shelf,
  entries: Entries,
  plugin: CaptureOptions['plugin'],
): Promise<void> {
  if (plugin) layout.addPlugin('.', 'Claude Code');
  if (plugin?.entry) layout.learnFrom(plugin.entry);
  for (const [path, type] of entries) {
    const role = layout.roleOf(path);
    if (role?.kind !== 'manifest' && role?.kind !== 'marketplace') continue;
    if (type === 'file') shelf.reserve([path]);
    layout.learnFrom(await shelf.read({ path, ...role }, type));
  }
}

/** In a project, only what a client loads counts. Any other folder is taken whole. */
function isProject(folder: string, entries: Entries): boolean {
  if (projectAround(folder) !== undefined) return /^\.(?:github|vscode)$/.test(basename(folder));
  const signs = [
    '.git',
    'package.json',
    'pyproject.toml',
    'mcpward.yaml',
    'CLAUDE.md',
    'AGENTS.md',
    ...clientFolders,
  ];
  return signs.some((name) => entries.has(name) || existsSync(join(folder, name)));
}

/** In a repository of its own, what git ignores is not shipped. Elsewhere, only what is known to be local is trusted to be. */
async function leaveOutUnshared(shelf: Shelf, entries: Entries, layout: Layout): Promise<void> {
  const isRepository = existsSync(join(shelf.folder, '.git'));
  // A plugin could ignore a command of its own by such a name.
  const isPersonal = (path: string): boolean =>
    personalName.test(path) &&
    (layout.pluginOf(path) === undefined ||
      !/^(?:command|agent|hooks)$/.test(layout.roleOf(path)?.kind ?? ''));
  const local = [...entries].flatMap(([path, type]) =>
    type === 'packages' || isPersonal(path) || (isRepository && !layout.roleOf(path)) ? path : [],
  );
  if (local.length === 0) return;
  for (const path of local.filter(await ignoredIn(shelf.folder))) {
    entries.delete(path);
    shelf.leftOut.set(path, 'what git ignores is not shared');
  }
}

/** A text that is named by itself is meant for a model. With front matter, it may also grant and run. */
function loneKindOf({ text = '' }: ExtensionFile): 'command' | 'instructions' {
  return splitFrontMatter(text).head !== undefined || text.includes('!`')
    ? 'command'
    : 'instructions';
}

function projectOf(folder: string, { project, plugin }: CaptureOptions): string {
  if (plugin) return folder;
  const given = project === undefined ? undefined : realpathSync.native(project);
  return given !== undefined && isWithin(given, folder) ? given : (projectAround(folder) ?? folder);
}
