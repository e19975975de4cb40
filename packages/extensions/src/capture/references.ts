import { readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, resolve } from 'node:path';
import { clientFolders } from '@mcpward/clients/internal';
import { asObject, compareText, type ExtensionFile } from '@mcpward/model';
import { isWithin } from '@mcpward/files/internal';
import { lineOf } from '../read/place';
import { runsOf, valueAt } from '../read/runs';
import {
  importsIn,
  mayBeCode,
  mentionedInCommand,
  mentionedInPath,
  mentionedInScript,
  packageScriptsIn,
  rootedIn,
  type Mention,
} from './mentions';
import { digestOf, isProseName } from './read-file';
import type { Shelf } from './shelf';
import { realPathWithin, withSlashes } from './walk';

/** No client follows imports further. */
const deepestImport = 5;
/** The folders that a mention is sought in, at most. */
const mostBases = 24;
/** The settings that name a file of instructions. */
const instructionSettings = [
  'model_instructions_file',
  'project_doc_fallback_filenames',
  'context.fileName',
];
/** What belongs to one machine, and to no extension. */
const installedOrSecret = /(?:^|\/)(?:node_modules\/|\.?venv\/|\.git\/|\.env[^/]*$)/;

/** Adds what an extension's files import and call, wherever in the project it lies. */
export class References {
  private readonly boundary: string;
  private readonly stats = new Map<string, Stats | undefined>();
  private readonly mentions = new Map<ExtensionFile, Mention[]>();
  private readonly callers = new Map<string, Set<string>>();
  /** The commands that are called of each `package.json`, by line. */
  private readonly packageScripts = new Map<string, Map<string, number>>();

  /** The shelf's folder is inside the project, and both are real paths. */
  constructor(
    private readonly shelf: Shelf,
    private readonly project: string,
  ) {
    this.boundary = realpathSync.native(project);
  }

  async add(): Promise<void> {
    const own = [...this.shelf.files.values()];
    await this.addImports(
      own.filter(({ kind }) => kind === 'instructions' || kind === 'settings'),
      deepestImport,
    );
    for (const file of own) {
      const searchPath = file.kind === 'settings' && valueAt(file.data, ['env', 'PATH']);
      if (typeof searchPath === 'string')
        await this.follow(mentionedInPath(searchPath), file, this.basesOf(file));
      for (const { commands } of runsOf(file)) {
        for (const command of commands) await this.followCommand(command, file, this.basesOf(file));
      }
    }
    for (const [path, commands] of this.packageScripts) {
      if (!this.shelf.files.has(path)) this.shelf.keep(scriptsAsFile(path, commands));
    }
    for (const [path, callers] of this.callers) {
      const file = this.shelf.files.get(path);
      if (file) file.calledBy = [...callers].sort(compareText);
    }
  }

  private async addImports(importers: readonly ExtensionFile[], hopsLeft: number): Promise<void> {
    const imported: ExtensionFile[] = [];
    for (const importer of importers) {
      const { client, plugin } = importer;
      for (const [written, file] of this.importsOf(importer)) {
        if (written.startsWith('~/') || !isWithin(this.project, file)) {
          this.leaveOut(written);
          continue;
        }
        const path = this.pathInProject(file);
        if (path === undefined || (this.shelf.files.get(path)?.kind ?? 'text') !== 'text') continue;
        const kind =
          isProseName(path) || /^[A-Z]+$/.test(basename(path)) ? 'instructions' : undefined;
        if (!this.shelf.files.has(path)) this.shelf.reserve([path]);
        const added = this.shelf.keep(await this.shelf.read({ path, kind, client, plugin }));
        if (kind) imported.push(added);
      }
    }
    if (hopsLeft > 1 && imported.length > 0) await this.addImports(imported, hopsLeft - 1);
  }

  /** Each as it is written, with a file that it may stand for. */
  private importsOf({ path, kind, client, text = '', data }: ExtensionFile): [string, string][] {
    const folder = join(this.shelf.folder, posix.dirname(path));
    const isSettings = kind === 'settings';
    const imports = isSettings
      ? instructionSettings
          .flatMap((key) => valueAt(data, key.split('.')))
          .filter((one) => typeof one === 'string')
      : importsIn(text);
    const bases =
      isSettings || client === 'Cursor' ? [folder, projectAround(folder) ?? folder] : [folder];
    return imports.flatMap((written) =>
      bases.map((base): [string, string] => [written, resolve(base, written)]),
    );
  }

  private async followCommand(
    command: string,
    caller: ExtensionFile,
    bases: readonly string[],
  ): Promise<void> {
    const reached = await this.follow(mentionedInCommand(command), caller, bases);
    await this.followPackageScripts(command, caller, reached);
    for (const path of rootedIn(command)) {
      if (!this.stat(path.replace(/^~/, this.project))) this.leaveOut(path);
    }
  }

  /** Gives the folders that came up on the way, since `cd` or a later word may rely on them. */
  private async follow(
    mentions: readonly Mention[],
    caller: ExtensionFile,
    start: readonly string[],
  ): Promise<string[]> {
    const bases = new Set(start);
    for (const mention of mentions) {
      const candidates = (mention.isInPlugin ? [this.pluginOf(caller)] : [...bases]).map((base) =>
        join(base, mention.path),
      );
      if (isAbsolute(mention.path)) candidates.unshift(join(mention.path));
      for (const file of candidates.flatMap((one) =>
        mention.use === 'run' ? this.matchesOf(one) : one,
      )) {
        const stats = this.stat(file);
        const isCalled =
          stats?.isFile() === true && (await this.call(file, mention, caller, bases));
        if (bases.size >= mostBases) continue;
        if (isCalled) bases.add(dirname(file));
        else if (stats?.isDirectory()) bases.add(file.replace(/[\\/]$/, ''));
      }
    }
    return [...bases];
  }

  /** The files that a path with a `*` in its last name stands for. */
  private matchesOf(path: string): string[] {
    const [start = '', end] = basename(path).split('*');
    const folder = dirname(path);
    if (end === undefined || !this.stat(folder)?.isDirectory()) return [path];
    return readdirSync(folder)
      .filter((name) => name.startsWith(start) && name.endsWith(end) && !name.startsWith('.'))
      .map((name) => join(folder, name));
  }

  private async call(
    file: string,
    { use }: Mention,
    caller: ExtensionFile,
    around: ReadonlySet<string>,
  ): Promise<boolean> {
    const path = this.pathInProject(file);
    if (path === undefined || path === caller.path) return false;
    const isWanted =
      use === 'run' ||
      (use === 'shown' &&
        isProseName(path) &&
        caller.kind !== 'skill' &&
        caller.kind !== 'command');
    let called = this.shelf.files.get(path);
    if (!called) {
      const inProject = withSlashes(file.slice(this.project.length));
      const isBundled = caller.plugin !== undefined && !path.startsWith('../');
      if (!(isWanted || mayBeCode(path)) || (installedOrSecret.test(inProject) && !isBundled))
        return false;
      this.shelf.reserve([path]);
      called = await this.shelf.read({ path });
    }
    const isProgram =
      called.kind === 'script' || (called.kind === 'binary' && !/\.(?!exe$)[^./]+$/.test(path));
    if (!isWanted && !isProgram) return false;
    this.shelf.keep(called);
    if (!this.noteCall(path, caller) || (use === 'shown' && !isProgram)) return true;
    const mentions = this.mentions.get(called) ?? mentionedInScript(called.text ?? '');
    this.mentions.set(called, mentions);
    // A plugin's scripts are written for any project, so a name in them is no file of this one.
    const wider =
      called.plugin === undefined
        ? [...new Set([...this.basesOf(caller), ...around])].slice(0, mostBases / 2)
        : [this.pluginOf(called)];
    const bases = await this.follow(mentions, caller, [
      dirname(join(this.shelf.folder, path)),
      ...wider,
    ]);
    if (!/\.(?:py|[cm]?[jt]s)$/.test(path))
      await this.followPackageScripts(called.text ?? '', caller, bases);
    return true;
  }

  /** Only the scripts that are called count, so that a new dependency is no change to a hook. */
  private async followPackageScripts(
    command: string,
    caller: ExtensionFile,
    bases: readonly string[],
  ): Promise<void> {
    const names = new Set(packageScriptsIn(command));
    for (const base of names.size > 0 ? bases : []) {
      const path = this.pathInProject(join(base, 'package.json'));
      if (path === undefined) continue;
      const manifest = await this.shelf.read({ path, kind: 'manifest' });
      for (const [name, script] of Object.entries(asObject(asObject(manifest.data).scripts))) {
        if (!names.has(name) || typeof script !== 'string') continue;
        const commands = this.packageScripts.get(path) ?? new Map<string, number>();
        this.packageScripts.set(
          path,
          commands.set(`${script} # ${name}`, lineOf(manifest, { path: ['scripts', name] })),
        );
        this.noteCall(path, caller);
        if (this.noteCall(`${path}#${name}`, caller))
          await this.followCommand(script, caller, [base]);
      }
    }
  }

  /** Whether this is news. */
  private noteCall(path: string, caller: ExtensionFile): boolean {
    const callers = this.callers.get(path) ?? new Set();
    const isNew = !callers.has(caller.path);
    this.callers.set(path, callers.add(caller.path));
    return isNew;
  }

  /** What a variable, or no folder at all, can stand for in a file's commands. */
  private basesOf(file: ExtensionFile): string[] {
    const folder = dirname(join(this.shelf.folder, file.path));
    return [
      ...new Set([
        this.pluginOf(file),
        folder,
        projectAround(folder) ?? this.project,
        this.project,
      ]),
    ];
  }

  private pluginOf({ plugin = '.' }: ExtensionFile): string {
    return join(this.shelf.folder, plugin);
  }

  /** The path of a file that is in the project, even once its links are followed. */
  private pathInProject(file: string): string | undefined {
    if (!this.stat(file)?.isFile()) return undefined;
    const path = this.shelf.pathOf(file);
    if ((this.shelf.files.get(path)?.kind ?? 'link') !== 'link') return path;
    const real = realPathWithin(this.boundary, file);
    if (real === undefined) this.leaveOut(path);
    return real && this.shelf.pathOf(real);
  }

  private leaveOut(path: string): void {
    if (/\.\w+$/.test(path) && !this.shelf.files.has(path))
      this.shelf.leftOut.set(path, 'nothing is followed out of the project');
  }

  private stat(file: string): Stats | undefined {
    if (!isWithin(this.project, file)) return undefined;
    if (!this.stats.has(file)) {
      try {
        this.stats.set(file, statSync(file, { throwIfNoEntry: false }));
      } catch {
        // Most words are no path, and some cannot be one.
        this.stats.set(file, undefined);
      }
    }
    return this.stats.get(file);
  }
}

/** The project whose client folder holds this one. */
export function projectAround(folder: string): string | undefined {
  const path = `${withSlashes(folder)}/`;
  const end = Math.max(
    ...[...clientFolders, '.github', '.vscode'].map((name) => path.lastIndexOf(`/${name}/`)),
  );
  return end < 0 ? undefined : folder.slice(0, end + 1).replace(/(?<=.)[\\/]$/, '');
}

/** A script with each command on the line that it has in the `package.json`. */
function scriptsAsFile(path: string, commands: ReadonlyMap<string, number>): ExtensionFile {
  const lines = ['#!/bin/sh'];
  for (const [command, line] of [...commands].sort(([, a], [, b]) => a - b))
    lines[Math.max(line - 1, lines.length)] = command;
  const digest = digestOf([...commands.keys()].sort(compareText).join('\n'));
  return { path, kind: 'script', text: lines.join('\n'), digest };
}
