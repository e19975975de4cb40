import { basename, join, sep } from 'node:path';
import { McpwardError } from '@mcpward/model';
import { Translator, type Rewrite, type Surroundings } from './translator';

/** Each client's placeholders, and what they become in our own syntax. */
const syntaxes = {
  braced: { pattern: /\$\{([A-Za-z_]\w*(?::-[^}]*)?)\}/, to: braced },
  bare: { pattern: /\$([A-Za-z_]\w*)/, to: variable },
  env: { pattern: /\$\{env:([^}]+)\}/, to: variable },
  openCodeEnv: { pattern: /\{env:([^}]+)\}/, to: variable },
  file: { pattern: /\$\{file:([^}]+)\}/, to: file },
  openCodeFile: { pattern: /\{file:([^}]+)\}/, to: file },
  input: { pattern: /\$\{(?:input:|user_config\.)([^}]+)\}/, to: input },
  claudeFolder: {
    pattern: /\$\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))(?::-[^}]*)?\}/,
    to: folder,
  },
  editorFolder: {
    pattern: /\$\{(workspace(?:Folder|FolderBasename|Root)|userHome|pathSeparator|\/)\}/,
    to: folder,
  },
  geminiFolder: {
    pattern: /\$\{(extensionPath|workspacePath|pathSeparator|\/)\}/,
    to: folder,
  },
  editorOnly: {
    pattern: /\$\{((?:command|config|workspaceFolder):[^}]*)\}/,
    to: (name) => {
      throw new McpwardError(`only the editor can fill in \${${name}}`, {
        remedy: 'Write the value, or use ${env:NAME}.',
      });
    },
  },
} satisfies Record<string, Rewrite>;

export type Syntax = keyof typeof syntaxes;

export function translatorOf(known: readonly Syntax[], surroundings: Surroundings): Translator {
  const rewrites = known.map((syntax) => syntaxes[syntax]);
  return new Translator(rewrites, surroundings);
}

function variable(name: string, translator: Translator): string {
  return translator.fromEnvironment(name);
}

function file(path: string, translator: Translator): string {
  return translator.fromFile(path);
}

function braced(reference: string, translator: Translator): string {
  const [name = '', fallback] = reference.split(/:-(.*)/s);
  // Unlike a shell and unlike us, Claude Code takes an empty variable as set.
  const isEmpty = translator.surroundings.env[name] === '';
  return translator.fromEnvironment(name, isEmpty ? undefined : fallback);
}

/** Nobody answers a prompt in CI, so the answer comes from a variable. */
export function inputVariable(id: string): string {
  return `MCPWARD_INPUT_${id.replace(/\W/g, '_').toUpperCase()}`;
}

function input(id: string, translator: Translator): string {
  const { env, defaultOfInput, mayPrompt } = translator.surroundings;
  const name = inputVariable(id);
  if (env[name] !== undefined) return translator.fromEnvironment(name);
  const fallback = defaultOfInput(id);
  if (fallback !== undefined) return translator.supply(name, fallback);
  if (mayPrompt) return translator.fromEnvironment(name);
  throw new McpwardError(`its client would prompt for the input "${id}"`, {
    remedy: `Set ${name} to the value.`,
  });
}

function folder(name: string, translator: Translator): string {
  const { home, project, folder: pluginRoot } = translator.surroundings;
  if (name === 'pathSeparator' || name === '/') return sep;
  if (name === 'workspaceFolderBasename') return translator.literal(basename(project));
  const folders: Record<string, string> = {
    userHome: home,
    extensionPath: pluginRoot,
    ...pluginFolders(translator.surroundings),
  };
  return translator.supply(name, folders[name] ?? project);
}

/** The folders of a Claude Code plugin, by the variables that name them. */
export function pluginFolders({
  env,
  home,
  folder: root,
  plugin,
}: Surroundings): Record<string, string> {
  const data = join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'plugins/data');
  const id = plugin?.replace(/[^\w-]/g, '-') ?? basename(root);
  return { CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: env.CLAUDE_PLUGIN_DATA || join(data, id) };
}
