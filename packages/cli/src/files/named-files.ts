import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { filesPinnedBy, splitWords } from '@mcpward/artifact';
import { expandKnown } from '@mcpward/secrets/variables';
import { isFile, readText, type FileUse } from '@mcpward/files';
import { isObject } from '@mcpward/model';
import { parseDocument } from 'yaml';
import { configIn } from '../config/read-config';
import { YamlFile } from '@mcpward/files/yaml';
import { roles } from './roles';

/** What is under these is the user's own data, whatever its keys are called. */
const dataKeys = new Set(['args', 'env', 'headers', 'options']);

/**
 * Collects the files that configs name. It reads them as written, and stops at no mistake: a command
 * that cannot start still writes its reports, and it is the command's job to explain the mistake.
 */
export class NamedFiles {
  readonly uses: FileUse[] = [];

  constructor(private readonly root: string) {}

  add(file: string, role: string): void {
    this.uses.push({ file, role });
  }

  readConfig(file: string): Promise<void> {
    return this.readYaml(file, configIn);
  }

  /** Reads settings, or any part of them. Their paths start from `folder`. */
  async read(value: unknown, folder: string, variables = process.env, parent = ''): Promise<void> {
    if (typeof value !== 'object' || value === null) return;
    const expand = (text: string): string => expandKnown(text, variables);
    const cwd = resolve(
      folder,
      isObject(value) && typeof value.cwd === 'string' ? expand(value.cwd) : '.',
    );
    for (const [key, member] of Object.entries<unknown>({ ...value })) {
      const listed = key === 'env' && isObject(member) ? Object.values(member) : [member].flat();
      const texts = listed.filter((item) => typeof item === 'string').map(expand);
      const place = key === 'baseline' || key === 'golden' ? `${parent}.${key}` : key;
      await attempt(() => this.readKey(place, texts, folder, cwd));
      if (parent === 'servers' || !dataKeys.has(key))
        await this.read(member, folder, variables, key);
    }
  }

  async readClientConfig(file: string): Promise<void> {
    this.add(file, 'a client config');
    const { leadsIn } = await import('@mcpward/clients/internal');
    const { reads, servers, isPartial } = await leadsIn(file, this.root);
    for (const path of reads) this.add(path, 'a file that a client config reads');
    for (const { settings, variables } of servers) await this.read(settings, this.root, variables);
    if (isPartial) await this.readWords(file);
  }

  private async readKey(key: string, texts: string[], folder: string, cwd: string): Promise<void> {
    const add = (role: string, paths = texts, from = folder): void => {
      for (const path of paths) this.add(resolve(from, path), role);
    };
    switch (key) {
      case 'drift.baseline':
        return add(roles.lock);
      case 'expect.golden':
        return add(roles.golden);
      case 'calls':
        return add(roles.recording);
      case 'command':
      case 'args':
      case 'env':
        return add('a file that a server is given', texts.flatMap(pathsIn), cwd);
      case 'pin':
        add('a pinned file');
        return add('a pinned file', await filesPinnedBy(texts, folder));
      case 'plugins':
        add('a plugin');
        return add('a plugin', await pluginFiles(texts, folder));
      case 'import':
        for (const path of texts) await this.readClientConfig(resolve(folder, path));
        return;
      case 'suites':
        for (const pattern of texts) await this.readSuites(pattern, folder);
    }
  }

  private async readSuites(pattern: string, folder: string): Promise<void> {
    const { filesMatching } = await import('../config/read-suites');
    for (const file of [resolve(folder, pattern), ...(await filesMatching(pattern, folder))]) {
      const role = 'a suite file';
      if (this.uses.some((use) => use.file === file && use.role === role)) continue;
      this.add(file, role);
      await this.readYaml(file, (source) => source.value());
    }
  }

  private async readYaml(file: string, valueOf: (source: YamlFile) => unknown): Promise<void> {
    // A pipe can be read only once, and that is for the command.
    const text = isFile(file) ? await attempt(() => readText(file)) : undefined;
    if (text === undefined) return;
    const sound = await attempt(() => valueOf(new YamlFile(file, text)));
    const value =
      sound ?? (await attempt((): unknown => JSON.parse(JSON.stringify(parseDocument(text)))));
    await this.read(value, dirname(file));
    if (sound === undefined) await this.readWords(file);
  }

  /** Of a file with a mistake in it, any word may be meant as a path. */
  private async readWords(file: string): Promise<void> {
    const text = (await attempt(() => readText(file))) ?? '';
    const words = text.replace(/(^|\s)#.*/g, '').match(/[^\s"',:=[\]{}]+/g);
    const known = new Set(this.uses.map((use) => use.file));
    for (const word of new Set(words)) {
      const path = resolve(dirname(file), word);
      if (!known.has(path) && isFile(path)) this.add(path, 'a file that a config names');
    }
  }
}

/** A path may stand alone, in a shell's line, or after a flag as in `--env-file=.env`. */
function pathsIn(text: string): string[] {
  return [text, ...splitWords(text).map((word) => word.replace(/^-[\w-]+=/, ''))];
}

async function pluginFiles(specifiers: readonly string[], root: string): Promise<string[]> {
  const { pluginUrl } = await import('../rules/plugins');
  const files = specifiers.map((name) => attempt(() => fileURLToPath(pluginUrl(name, root))));
  return (await Promise.all(files)).filter((file) => file !== undefined);
}

async function attempt<Value>(read: () => Value | Promise<Value>): Promise<Value | undefined> {
  try {
    return await read();
  } catch {
    return undefined;
  }
}
