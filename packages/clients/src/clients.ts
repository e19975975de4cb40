import type { Syntax } from './syntaxes';

export interface Client {
  name: string;
  /** Relative to a project's folder. */
  projectFiles: readonly string[];
  /**
   * Each starts with `~`, with `<apps>` (where the system keeps applications' settings), with an
   * environment variable in angle brackets, or with `/`. One folder's name may end in `*`.
   */
  userFiles: readonly string[];
  /** The paths of the maps that hold servers. `<project>` stands for the project's folder. */
  sections: readonly (readonly string[])[];
  /** The paths of lists that name disabled servers. */
  disabledLists?: readonly (readonly string[])[];
  /** The placeholders that it replaces. Any other reaches the server as written. */
  syntaxes: readonly Syntax[];
  /** The transport of a `url` with no `type`. Streamable HTTP by default. */
  urlMeans?: 'sse';
}

export const clients: readonly Client[] = [
  {
    name: 'Claude Code',
    projectFiles: ['.mcp.json', '.claude-plugin/plugin.json'],
    userFiles: [
      '~/.claude.json',
      '<CLAUDE_CONFIG_DIR>/.claude.json',
      '/etc/claude-code/managed-mcp.json',
      '/Library/Application Support/ClaudeCode/managed-mcp.json',
      '<ProgramFiles>/ClaudeCode/managed-mcp.json',
    ],
    sections: [['mcpServers'], ['projects', '<project>', 'mcpServers']],
    disabledLists: [['projects', '<project>', 'disabledMcpServers']],
    syntaxes: ['claudeFolder', 'input', 'braced'],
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
    syntaxes: ['editorFolder', 'env'],
  },
  {
    name: 'VS Code',
    projectFiles: ['.vscode/mcp.json', '.vscode/settings.json'],
    userFiles: [
      '<apps>/Code/User/mcp.json',
      '<apps>/Code/User/settings.json',
      '<apps>/Code - Insiders/User/mcp.json',
    ],
    sections: [['servers'], ['mcp', 'servers'], ['mcp.servers']],
    syntaxes: ['editorFolder', 'env', 'input', 'editorOnly'],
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
    userFiles: ['~/.gemini/settings.json'],
    sections: [['mcpServers']],
    disabledLists: [['mcp', 'excluded']],
    syntaxes: ['braced', 'bare'],
    urlMeans: 'sse',
  },
  {
    name: 'Codex',
    projectFiles: ['.codex/config.toml'],
    userFiles: ['~/.codex/config.toml', '<CODEX_HOME>/config.toml'],
    sections: [['mcp_servers']],
    syntaxes: [],
  },
  {
    name: 'Zed',
    projectFiles: ['.zed/settings.json'],
    userFiles: ['~/.config/zed/settings.json', '<apps>/zed/settings.json'],
    sections: [['context_servers']],
    syntaxes: [],
  },
  {
    name: 'OpenCode',
    projectFiles: ['opencode.json', 'opencode.jsonc'],
    userFiles: ['~/.config/opencode/opencode.json', '~/.config/opencode/opencode.jsonc'],
    sections: [['mcp']],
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
