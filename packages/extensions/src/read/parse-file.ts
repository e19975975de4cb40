import { withoutGuards } from '@mcpward/clients/internal';
import { parseJson, readToml } from '@mcpward/files';
import {
  McpwardError,
  proseKinds,
  stringifyJson,
  type ExtensionFile,
  type FileKind,
} from '@mcpward/model';
import { readFrontMatter } from './front-matter';

export function isProse(kind: FileKind): boolean {
  return proseKinds.some((one) => one === kind);
}

/** Whether the whole file is JSON or TOML. Some commands and agents are. */
export function isStructured({ path, kind }: Pick<ExtensionFile, 'path' | 'kind'>): boolean {
  if (kind === 'command' || kind === 'agent') return /\.toml$/i.test(path);
  return ['manifest', 'marketplace', 'hooks', 'monitors', 'settings', 'servers'].includes(kind);
}

/** Gives a file its `data`, or its `problem`. */
export async function parseFile(file: ExtensionFile): Promise<ExtensionFile> {
  const { path, text = '' } = file;
  if (!isStructured(file)) return isProse(file.kind) ? withFrontMatter(file) : file;
  try {
    const data = /\.toml$/i.test(path)
      ? (JSON.parse(stringifyJson((await readToml(text, 'It')).value)) as unknown)
      : await parseJson(text, 'It', { allowRepeatedKeys: true });
    const hasServers = ['servers', 'settings', 'manifest'].includes(file.kind);
    return { ...file, data: hasServers ? withoutGuards(data, path) : data };
  } catch (error) {
    if (!(error instanceof McpwardError)) throw error;
    const message = error.message.replace(/\.$/, '');
    return { ...file, problem: { message, line: error.location?.line } };
  }
}

/** Front matter is parsed when it is first read, which for an unchanged skill is never. */
export function withFrontMatter(file: ExtensionFile): ExtensionFile {
  let parsed: ReturnType<typeof readFrontMatter> | undefined;
  const read = (): ReturnType<typeof readFrontMatter> =>
    (parsed ??= readFrontMatter(file.text ?? ''));
  return {
    ...file,
    get data() {
      return read().data;
    },
    get problem() {
      return read().problem;
    },
  };
}
