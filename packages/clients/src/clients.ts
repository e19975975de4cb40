import type { FileKind } from '@mcpward/model';
import { claudeCode, managedFolders } from './refusals/claude-code';
import { gemini, geminiSystemFiles } from './refusals/gemini';
import { codex, copilot, cursor, merging, vsCode } from './refusals/others';
import type { Refusals } from './refusals/refusals';
import type { Syntax } from './syntaxes';

export interface Client {
  name: string;
  /** Relative to a project's folder. */
  projectFiles: readonly string[];
  /** Relative to the folder of one of its plugins. */
  pluginFiles?: readonly string[];
  /** Written as `pathsOf` reads them. */
  userFiles: readonly string[];
  /** The paths of the maps that hold servers. `<project>` stands for the project's folder. */
  sections: readonly (readonly string[])[];
  /** How it keeps a server from starting, besides a switch in the entry itself. */
  refusals?: Refusals;
  /** The placeholders that it replaces. Any other reaches the server as written. */
  syntaxes: readonly Syntax[];
  /** Whether it tries Streamable HTTP first even for the type `sse`. */
  triesHttpFirst?: true;
  /** Whether it tells a server that it starts where the project and the plugin are. */
  exportsFolders?: true;
  extensions?: ExtensionPlaces;
}

/** Where a client finds what it loads besides servers. */
interface ExtensionPlaces {
  /** The folders that are its alone. In a project, all that they hold counts. */
  folders: readonly string[];
  /** How the path of each kind of file ends. `*` is part of a name, and `**` any folders. */
  files: Readonly<Record<string, FileKind>>;
  /** The user's own folders and files, written as `userFiles` are. */
  user: readonly string[];
  /** The folders in the user's that hold extensions. The rest is history and sign-ins. */
  userHolds?: readonly string[];
}

const zedFiles = ['~/.config/zed/settings.json', '<apps>/zed/settings.json'];
const openCodeFiles = ['opencode.json', 'opencode.jsonc'];
const openCodeUserFiles = openCodeFiles.map((file) => `<config>/opencode/${file}`);

export const clients: readonly Client[] = [
  {
    name: 'Claude Code',
    projectFiles: ['.mcp.json', '.claude-plugin/plugin.json'],
    pluginFiles: ['.mcp.json', '.claude-plugin/plugin.json'],
    userFiles: [
      '~/.claude.json',
      '<CLAUDE_CONFIG_DIR>/.claude.json',
      ...managedFolders.map((folder) => `${folder}/managed-mcp.json`),
    ],
    sections: [['mcpServers'], ['projects', '<project>', 'mcpServers']],
    refusals: claudeCode,
    exportsFolders: true,
    syntaxes: ['claudeFolder', 'input', 'braced'],
    extensions: {
      folders: ['.claude', '.claude-plugin'],
      files: {
        '.claude-plugin/plugin.json': 'manifest',
        '.claude-plugin/marketplace.json': 'marketplace',
        '.claude/settings.json': 'settings',
        '.claude/settings.local.json': 'settings',
        'managed-settings.json': 'settings',
        '.claude/commands/**/*.md': 'command',
        '.claude/agents/**/*.md': 'agent',
        '.claude/rules/**/*.md': 'instructions',
        '.claude/output-styles/*.md': 'instructions',
        'CLAUDE.md': 'instructions',
        'CLAUDE.local.md': 'instructions',
        '.mcp.json': 'servers',
      },
      user: [
        '~/.claude',
        '<CLAUDE_CONFIG_DIR>/',
        ...managedFolders.map((folder) => `${folder}/managed-settings.json`),
      ],
      userHolds: ['skills', 'commands', 'agents', 'rules', 'output-styles', 'hooks'],
    },
  },
  {
    name: 'Claude Desktop',
    projectFiles: [],
    userFiles: [
      '<apps>/Claude/claude_desktop_config.json',
      '<LOCALAPPDATA>/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json',
    ],
    sections: [['mcpServers']],
    syntaxes: [],
  },
  {
    name: 'Cursor',
    projectFiles: ['.cursor/mcp.json'],
    userFiles: ['~/.cursor/mcp.json'],
    sections: [['mcpServers']],
    refusals: cursor,
    syntaxes: ['editorFolder', 'env'],
    extensions: {
      folders: ['.cursor', '.cursor-plugin'],
      files: {
        '.cursor-plugin/plugin.json': 'manifest',
        '.cursor-plugin/marketplace.json': 'marketplace',
        '.cursor/hooks.json': 'hooks',
        '.cursor/cli.json': 'settings',
        '.cursor/cli-config.json': 'settings',
        '.cursor/mcp.json': 'servers',
        '.cursor/commands/**/*.md': 'command',
        '.cursor/agents/**/*.md': 'agent',
        '.cursor/rules/**/*.md': 'instructions',
        '*.mdc': 'instructions',
        '.cursorrules': 'instructions',
      },
      user: ['~/.cursor'],
      userHolds: ['skills', 'commands', 'agents', 'rules', 'hooks', 'plugins'],
    },
  },
  {
    name: 'VS Code',
    projectFiles: ['.vscode/mcp.json', '.vscode/settings.json'],
    userFiles: [
      '<apps>/Code/User/mcp.json',
      '<apps>/Code/User/settings.json',
      '<apps>/Code/User/profiles/*/mcp.json',
      '<apps>/Code - Insiders/User/mcp.json',
    ],
    sections: [['servers'], ['mcp', 'servers'], ['mcp.servers']],
    refusals: vsCode,
    triesHttpFirst: true,
    syntaxes: ['editorFolder', 'env', 'input', 'editorOnly'],
    extensions: {
      folders: [],
      files: { '.vscode/settings.json': 'settings', '.vscode/mcp.json': 'servers' },
      user: [],
    },
  },
  {
    name: 'Copilot',
    projectFiles: [],
    userFiles: ['~/.copilot/mcp-config.json', '<COPILOT_HOME>/mcp-config.json'],
    sections: [['mcpServers']],
    refusals: copilot,
    syntaxes: ['braced'],
    extensions: {
      folders: [
        '.copilot',
        '.github/instructions',
        '.github/prompts',
        '.github/agents',
        '.github/skills',
        '.github/hooks',
        '.github/plugin',
        '.github/copilot',
      ],
      files: {
        '.github/plugin/plugin.json': 'manifest',
        '.github/plugin/marketplace.json': 'marketplace',
        '.github/hooks/*.json': 'hooks',
        '.copilot/hooks/*.json': 'hooks',
        '.github/copilot/settings.json': 'settings',
        '.github/copilot/settings.local.json': 'settings',
        '.copilot/settings.json': 'settings',
        '.copilot/mcp-config.json': 'servers',
        '.github/agents/**/*.md': 'agent',
        '*.agent.md': 'agent',
        '*.chatmode.md': 'agent',
        '*.prompt.md': 'command',
        '*.instructions.md': 'instructions',
        'copilot-instructions.md': 'instructions',
      },
      user: ['~/.copilot'],
      userHolds: ['skills', 'agents', 'instructions', 'hooks', 'installed-plugins'],
    },
  },
  {
    name: 'Windsurf',
    projectFiles: [],
    userFiles: ['~/.codeium/windsurf/mcp_config.json', '~/.codeium/mcp_config.json'],
    sections: [['mcpServers']],
    syntaxes: ['env', 'file'],
  },
  {
    name: 'Gemini CLI',
    projectFiles: ['.gemini/settings.json'],
    pluginFiles: ['gemini-extension.json'],
    userFiles: [
      '~/.gemini/settings.json',
      '<GEMINI_CLI_HOME>/.gemini/settings.json',
      ...geminiSystemFiles,
    ],
    sections: [['mcpServers']],
    refusals: gemini,
    syntaxes: ['geminiFolder', 'braced', 'bare'],
    extensions: {
      folders: ['.gemini'],
      files: {
        'gemini-extension.json': 'manifest',
        '.gemini/settings.json': 'settings',
        '.gemini/commands/**/*.toml': 'command',
        '.gemini/agents/**/*.md': 'agent',
        'GEMINI.md': 'instructions',
      },
      user: ['~/.gemini'],
      userHolds: ['skills', 'commands', 'agents', 'hooks', 'extensions'],
    },
  },
  {
    name: 'Codex',
    projectFiles: ['.codex/config.toml'],
    userFiles: ['~/.codex/config.toml', '<CODEX_HOME>/config.toml'],
    sections: [['mcp_servers']],
    refusals: codex,
    syntaxes: [],
    extensions: {
      folders: ['.codex', '.codex-plugin', '.agents'],
      files: {
        '.codex-plugin/plugin.json': 'manifest',
        '.agents/plugins/marketplace.json': 'marketplace',
        '.codex/config.toml': 'settings',
        '.codex/hooks.json': 'hooks',
        '.codex/rules/*.rules': 'policy',
        '.codex/agents/*.toml': 'agent',
        '.codex/prompts/*.md': 'command',
        'AGENTS.md': 'instructions',
        'AGENTS.override.md': 'instructions',
      },
      user: ['~/.codex', '<CODEX_HOME>/', '~/.agents'],
      userHolds: ['skills', 'prompts', 'agents', 'rules', 'hooks', 'plugins'],
    },
  },
  {
    name: 'Zed',
    projectFiles: ['.zed/settings.json'],
    userFiles: zedFiles,
    sections: [['context_servers']],
    refusals: merging('context_servers', zedFiles, ['.zed/settings.json']),
    syntaxes: [],
  },
  {
    name: 'OpenCode',
    projectFiles: openCodeFiles,
    userFiles: openCodeUserFiles,
    sections: [['mcp']],
    refusals: merging('mcp', openCodeUserFiles, openCodeFiles),
    syntaxes: ['openCodeEnv', 'openCodeFile'],
  },
];

/** For a file with `mcpServers` in a place that does not tell which client it is for. */
export const anyClient: Client = {
  name: 'an MCP client',
  projectFiles: [],
  userFiles: [],
  sections: [['mcpServers']],
  syntaxes: ['claudeFolder', 'editorFolder', 'env', 'file', 'input', 'braced'],
};
