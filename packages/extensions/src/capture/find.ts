import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { clientFolders, roleAt, userFoldersOf, type Machine } from '@mcpward/clients/internal';
import { McpwardError, type Extension } from '@mcpward/model';
import { isWithin } from '@mcpward/files/internal';
import { captureExtension, type CaptureOptions } from './capture';
import { InstalledPlugins, isPluginId } from './installed';
import { personalName } from './personal';
import { withSlashes } from './walk';

export interface Surroundings extends Machine, Pick<CaptureOptions, 'shared' | 'except'> {
  /** Where relative names start. */
  root: string;
  /** Whether `root` is a project that the extension is part of, and not only where a command was typed. */
  isProject?: boolean;
}

/** One spelling for a path or a plugin, which is the same on every machine. */
export function extensionName(
  written: string,
  { root, home }: Pick<Surroundings, 'root' | 'home'>,
): string {
  const path = pathOf(written, { root, home });
  const isUsers =
    isWithin(home, path) &&
    (written.startsWith('~') || (!isWithin(root, path) && !written.startsWith('.')));
  return isUsers
    ? withSlashes(join('~', relative(home, path)))
    : withSlashes(relative(root, path)) || '.';
}

/** Reads what a name stands for: a folder, a file, or an installed plugin as `name@marketplace`. */
export async function captureNamed(name: string, surroundings: Surroundings): Promise<Extension> {
  const { root, isProject, shared, except } = surroundings;
  const path = pathOf(name, surroundings);
  if (isPluginId(name) && !existsSync(path)) {
    const plugins = new InstalledPlugins(surroundings, root);
    return captureExtension(await plugins.folderOf(name), {
      plugin: { entry: await plugins.entryOf(name) },
    });
  }
  if (!existsSync(path))
    throw new McpwardError(`${name} does not exist.`, {
      remedy: 'Check the path. If it is gone for good, take it out of `extensions`.',
    });
  const userFolder = userFoldersOf(surroundings).find((folder) => folder.path === path);
  if (
    isProject &&
    !userFolder &&
    isWithin(root, path) &&
    !isWithin(realpathSync(root), realpathSync(path))
  ) {
    throw new McpwardError(`${name} is a link that leads out of the project, so it is not read.`, {
      remedy: 'If you mean it, name its target in `extensions`.',
    });
  }
  return captureExtension(path, {
    project: isProject ? root : undefined,
    shared,
    except,
    userFolder,
  });
}

/** The names of what clients would load from a project, and its team would share. */
export function findProjectExtensions(root: string): string[] {
  const has = (path: string): boolean => existsSync(join(root, path));
  const top = readdirSync(root).sort();
  if (
    top.some((name) => /^(?:\.\w+-plugin|SKILL\.md|gemini-extension\.json)$/.test(name)) ||
    has('.github/plugin')
  )
    return ['.'];
  const files = [...top, '.github/copilot-instructions.md'].filter(
    (path) => roleAt(path)?.kind === 'instructions' && !personalName.test(path),
  );
  const holdsMoreThanServers = (folder: string): boolean =>
    statSync(join(root, folder)).isDirectory() &&
    readdirSync(join(root, folder)).some((name) => roleAt(`${folder}/${name}`)?.kind !== 'servers');
  return [...clientFolders.filter(has).filter(holdsMoreThanServers), ...files.filter(has)];
}

/** The names of all that this user's clients would load, when opened in `root`. */
export async function findInstalledExtensions(surroundings: Surroundings): Promise<string[]> {
  const { root } = surroundings;
  const personal = readdirSync(root).filter((name) => roleAt(name) && personalName.test(name));
  const users = userFoldersOf(surroundings).flatMap(({ path }) => (existsSync(path) ? path : []));
  const paths = [...users, ...findProjectExtensions(root), ...personal];
  const byPath = new Map(
    paths.map((path) => [resolve(root, path), extensionName(path, surroundings)]),
  );
  return [...byPath.values(), ...(await new InstalledPlugins(surroundings, root).ids())];
}

/** Whether a file is, by its name, one that an agent loads, and no list of servers. */
export function isExtensionFile(file: string): boolean {
  const path = withSlashes(file);
  const { kind } = roleAt(path) ?? {};
  return kind
    ? kind !== 'servers'
    : /\.(?:md|mdx|sh|py|[cm]?[jt]s)$|\/(?:hooks|plugin|monitors)\.json$|\/commands\/.*\.toml$/i.test(
        path,
      );
}

function pathOf(name: string, { root, home }: Pick<Surroundings, 'root' | 'home'>): string {
  const path = name.replaceAll('\\', '/');
  return /^~(?:\/|$)/.test(path) ? resolve(home, path.slice(2)) : resolve(root, path);
}
