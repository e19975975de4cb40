import { posix } from 'node:path';
import { clientFolders, roleAt, type Role } from '@mcpward/clients/internal';
import { asArray, asObject, type ExtensionFile, type FileKind } from '@mcpward/model';
import { valueAt } from '../read/runs';

/** What a plugin holds where, unless its manifest says otherwise. */
const pluginFiles: readonly [RegExp, FileKind][] = [
  [/^plugin\.json$/i, 'manifest'],
  [/^(?:hooks\/)?hooks(?:-\w+)?\.json$/i, 'hooks'],
  [/^monitors\/monitors\.json$/i, 'monitors'],
  [/^(?:\.?mcp|\.lsp)\.json$/i, 'servers'],
  [/^settings(?:\.local)?\.json$/i, 'settings'],
  [/^commands\/.*\.(?:md|toml)$/is, 'command'],
  [/^agents\/.*\.md$/is, 'agent'],
  [/^(?:rules|output-styles)\/.*\.md$/is, 'instructions'],
];

const component =
  /^((?:.*?\/)??)(hooks(?=\/hooks\.json$)|(?:commands|agents|skills)(?=\/.*\.md$)|mcp\.json$)/s;

/** The keys of a manifest that name files or folders. */
const declarations: readonly [key: string, FileKind][] = [
  ['hooks', 'hooks'],
  ['mcpServers', 'servers'],
  ['lspServers', 'servers'],
  ['monitors', 'monitors'],
  ['experimental.monitors', 'monitors'],
  ['commands', 'command'],
  ['agents', 'agent'],
  ['outputStyles', 'instructions'],
  ['rules', 'instructions'],
  ['contextFileName', 'instructions'],
];

/** Says which files of a folder an agent loads, and as what. Paths start at that folder. */
export class Layout {
  /** Each plugin's folder, and the client that it is for. */
  private readonly plugins = new Map<string, string | undefined>();
  private readonly skills = new Set<string>();
  private readonly declared = new Map<string, FileKind>();

  /** `context` is the folder's own path, whose last names may tell what it is. */
  constructor(
    private readonly context: string,
    paths: readonly string[],
    isProject: boolean,
  ) {
    for (const path of paths) {
      if (isSkill(path)) this.skills.add(posix.dirname(path));
      const { kind, client } = this.placedRole(path) ?? {};
      if (kind === 'manifest' && !this.plugins.has(ownerOf(path)))
        this.plugins.set(ownerOf(path), client);
    }
    // A plugin needs no manifest of a client's. In a project, a folder of commands alone may be anything.
    const all = new Set(paths);
    for (const path of paths) {
      const [, start, part] = component.exec(path) ?? [];
      if (start === undefined || this.isBundled(`${start}${String(part)}`)) continue;
      const isSure = part === 'hooks' || all.has(`${start}plugin.json`);
      if (isSure || (!isProject && part !== 'skills' && part !== 'mcp.json'))
        this.addPlugin(joined(start, '.'));
    }
  }

  /** Takes in what a manifest or a marketplace says of other files. */
  learnFrom(file: ExtensionFile): void {
    const { path, kind, data, client } = file;
    if (kind === 'manifest') return this.declare(ownerOf(path), data);

    for (const entry of asArray(asObject(data).plugins)) {
      const { source } = asObject(entry);
      const local = asObject(source).source === 'local' ? asObject(source).path : source;
      if (typeof local !== 'string') continue;
      const folder = folderOfSource(local, file);
      this.addPlugin(folder, client);
      this.declare(folder, entry);
    }
  }

  roleOf(path: string): Role | undefined {
    const plugin = this.pluginOf(path);
    const client = plugin === undefined ? undefined : this.plugins.get(plugin);
    if (isSkill(path)) return { kind: 'skill', client };
    const placed = this.placedRole(path);
    if (placed) return placed;
    const kind = this.declaredKind(path) ?? this.usualKind(path, plugin);
    return kind && { kind, client };
  }

  pluginOf(path: string): string | undefined {
    return foldersOf(path).find((folder) => this.plugins.has(folder));
  }

  /** Whether it lies in a plugin, a skill or a client's own folder. */
  isBundled(path: string): boolean {
    return (
      foldersOf(path).some((folder) => this.plugins.has(folder) || this.skills.has(folder)) ||
      clientFolders.some((folder) => `/${path}/`.includes(`/${folder}/`))
    );
  }

  private placedRole(path: string): Role | undefined {
    return roleAt(posix.join(this.context, path));
  }

  addPlugin(folder: string, client?: string): void {
    this.plugins.set(folder, this.plugins.get(folder) ?? client);
  }

  private declare(plugin: string, manifest: unknown): void {
    for (const [key, kind] of declarations) {
      const value = valueAt(manifest, key.split('.'));
      const sources = Object.values(asObject(value)).map((one) => asObject(one).source);
      for (const path of [value, ...asArray(value), ...sources]) {
        if (typeof path === 'string') this.declared.set(joined(plugin, path), kind);
      }
    }
  }

  private declaredKind(path: string): FileKind | undefined {
    const inFolder = /\.md$/i.test(path)
      ? foldersOf(path).map((folder) => this.declared.get(folder))
      : [];
    return (
      this.declared.get(path) ??
      inFolder.find((kind) => kind === 'command' || kind === 'agent' || kind === 'instructions')
    );
  }

  /** A plugin needs no manifest, so the folder itself, or the one above it, may be one. */
  private usualKind(path: string, plugin = '.'): FileKind | undefined {
    const inPlugin = plugin === '.' ? path : path.slice(plugin.length + 1);
    const inParent = posix.join(posix.basename(this.context), path);
    const candidates =
      this.plugins.has(plugin) || this.skills.has('.') ? [inPlugin] : [inPlugin, inParent];
    const kind = pluginFiles.find(([pattern]) => candidates.some((one) => pattern.test(one)))?.[1];
    // A skill's own `agents` folder is only more of its text.
    const isSkillsOwn =
      this.skills.has('.') && !this.plugins.has(plugin) && kind !== 'hooks' && kind !== 'servers';
    return isSkillsOwn ? undefined : kind;
  }
}

function isSkill(path: string): boolean {
  return /(?:^|\/)SKILL\.md$/i.test(path);
}

/** The folder that a manifest or a marketplace speaks for. */
export function ownerOf(path: string): string {
  return posix.dirname(
    path.replace(/(?<=^|\/)(?:\.\w+-plugin|\.github\/plugin|\.agents\/plugins)\/(?=[^/]+$)/i, ''),
  );
}

/** The folder of a plugin that a marketplace holds itself. */
export function folderOfSource(source: string, { path, data }: ExtensionFile): string {
  const pluginRoot = valueAt(data, ['metadata', 'pluginRoot']);
  const base = typeof pluginRoot === 'string' && !source.startsWith('.') ? pluginRoot : '.';
  return joined(ownerOf(path), base, source);
}

/** The folders that hold a path, nearest first. */
export function foldersOf(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder === '/' ? ['.'] : [folder, ...foldersOf(folder)];
}

function joined(...parts: string[]): string {
  return posix.join(...parts).replace(/(?<=.)\/$/, '');
}
