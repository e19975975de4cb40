import { posix } from 'node:path';
import { type Extension, type ExtensionFile } from '@mcpward/model';
import { foldersOf, ownerOf } from '../../capture/layout';
import { withSlashes } from '../../capture/walk';
import type { Surroundings } from '../../code/machine';
import { isProse } from '../../read/parse-file';

const PLUGIN_ROOTS = ['CLAUDE_PLUGIN_ROOT', 'CURSOR_PLUGIN_ROOT', 'PLUGIN_ROOT', 'extensionPath'];
const PROJECT_ROOTS = ['CLAUDE_PROJECT_DIR', 'CURSOR_PROJECT_DIR', 'GEMINI_PROJECT_DIR'];
const CLIENT_FOLDER = /(^|\/)\.(claude|cursor|codex|gemini|github|agents|vscode)(\/|$)/;

/** How the files of an extension belong together. */
export class Bundle {
  private readonly byPath: ReadonlyMap<string, ExtensionFile>;
  private readonly folders: ReadonlySet<string>;
  private readonly unread: ReadonlySet<string>;
  private readonly skills: ReadonlyMap<string, ExtensionFile>;
  private readonly folder: string;
  private named: ReadonlySet<string> | undefined;

  constructor(readonly extension: Extension) {
    const { files, leftOut } = extension;
    // A pin does not say where it was, and then the usual place is assumed.
    this.folder = posix.join('/', withSlashes(extension.folder ?? '/project/.claude'));
    this.byPath = new Map(files.map((file) => [file.path, file]));
    this.folders = new Set([...files, ...leftOut].flatMap(({ path }) => foldersOf(path)));
    this.unread = new Set(leftOut.map(({ path }) => path.replace(/\/$/, '')));
    this.skills = new Map(
      files.filter(({ kind }) => kind === 'skill').map((file) => [posix.dirname(file.path), file]),
    );
  }

  fileAt(path: string): ExtensionFile | undefined {
    return this.byPath.get(path);
  }

  wholePathOf({ path }: ExtensionFile): string {
    return posix.join(this.folder, path);
  }

  /** Whether there is a file or a folder at the path. What lies in a link or among packages may be there. */
  has(path: string): boolean {
    const plain = this.plain(path);
    return (
      this.folders.has(plain) ||
      [plain, ...foldersOf(plain)].some((own) => this.byPath.has(own) || this.unread.has(own))
    );
  }

  /** The `SKILL.md` of the skill that a file lies in. */
  skillOf({ path }: ExtensionFile): ExtensionFile | undefined {
    return foldersOf(path)
      .map((folder) => this.skills.get(folder))
      .find(Boolean);
  }

  /** Whether a client gives it to the model, or a text that it gives names it. */
  isRead(file: ExtensionFile): boolean {
    const isLoaded = ({ kind }: ExtensionFile): boolean => isProse(kind) && kind !== 'text';
    if (isLoaded(file) || (file.kind === 'text' && this.skillOf(file))) return true;
    this.named ??= new Set(
      this.extension.files
        .filter(isLoaded)
        .flatMap(({ text = '', plugin = '' }) =>
          (text.match(/(?<![\w-])[\w-]{1,80}\.\w{2,8}\b/g) ?? []).map(
            (name) => `${plugin}/${name}`,
          ),
        ),
    );
    return this.named.has(`${file.plugin ?? ''}/${posix.basename(file.path)}`);
  }

  /** The shortest way to a path, which may lead out of the folder and back in. */
  private plain(path: string): string {
    return posix.relative(this.folder, posix.join(this.folder, path)) || '.';
  }

  /** The folder in which the client's own folder lies, if the file is in one. */
  private projectOf({ path }: ExtensionFile): string | undefined {
    const inside = CLIENT_FOLDER.exec(path);
    if (inside) return path.slice(0, inside.index) || '.';
    const names = this.folder.split('/').reverse();
    const depth = names.findIndex((name) => CLIENT_FOLDER.test(name));
    return depth < 0 ? undefined : posix.join(...Array<string>(depth + 1).fill('..'));
  }

  /** What a command or a script in this file finds around it. */
  surroundingsOf(file: ExtensionFile): Surroundings {
    const skill = this.skillOf(file);
    const skillFolder = skill && posix.dirname(skill.path);
    const project = file.plugin === undefined ? this.projectOf(file) : undefined;
    const plugin =
      file.plugin ?? (file.kind === 'marketplace' ? ownerOf(file.path) : (skillFolder ?? '.'));
    const set = (names: readonly string[], folder: string | undefined): [string, string][] =>
      folder === undefined ? [] : names.map((name) => [name, folder]);
    return {
      fileAt: (path) => {
        const { kind, text, path: own = '' } = this.byPath.get(this.plain(path)) ?? {};
        return kind === 'link' || text === undefined ? undefined : { file: own, text, line: 1 };
      },
      bases: [skillFolder, project, plugin].filter((folder) => folder !== undefined),
      folders: Object.fromEntries([
        ...set(PLUGIN_ROOTS, plugin),
        ...set(PROJECT_ROOTS, project),
        ...set(['CLAUDE_SKILL_DIR'], skillFolder),
      ]),
    };
  }
}
