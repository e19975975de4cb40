import { posix } from 'node:path';
import { any, covers, part } from './glob';
import { parseRule } from './rule';

/** Calls to tools, as patterns. With no wildcard it is one call. */
export interface Calls {
  tool: string;
  input: string;
}

export type Effect = 'allow' | 'ask' | 'deny';

const shells = /^(?:Bash|PowerShell)$/;
/** In Cursor and Gemini CLI, a rule names how a command starts. */
const prefixShells = /^(?:Shell|ShellTool|run_shell_command)$/;
const fileTools = /^(?:Read|Edit|MultiEdit|Write|Glob|Grep|NotebookEdit)$/;

/** Longer than any rule that a person writes, and short enough to compare quickly. */
const longestPattern = 1000;

export function isShell(tool: string): boolean {
  return shells.test(tool) || prefixShells.test(tool);
}

export function isFileTool(tool: string): boolean {
  return fileTools.test(tool);
}

/** All that a rule speaks of. Nothing if it is not understood. */
export function callsOf(text: string, effect: Effect): Calls[] | undefined {
  const rule = parseRule(text);
  if (!rule || text.length > longestPattern || text.includes(any) || text.includes(part))
    return undefined;
  const { tool, specifier = '' } = rule;
  // Claude Code ignores these in a list of what is allowed, and other clients may not.
  if (effect === 'allow' && /^(?:mcp__)?\*$/.test(tool)) return undefined;
  const isServer = /^mcp__(?:(?!__).)+$/.test(tool) && !tool.includes('*');
  const tools = (isServer ? `${tool}__*` : tool).replaceAll('*', any);
  return inputsOf(tool, specifier, effect)?.map((input) => ({ tool: tools, input }));
}

export function isAmong({ tool, input }: Calls, others: readonly Calls[]): boolean {
  const separator = tool === 'WebFetch' ? '.' : '/';
  return others.some((other) => covers(other.tool, tool) && covers(other.input, input, separator));
}

function inputsOf(tool: string, specifier: string, effect: Effect): string[] | undefined {
  if (specifier === '') return [any];
  if (fileTools.test(tool)) return pathsOf(specifier, effect);
  if (tool === 'WebFetch') return [domainOf(specifier.toLowerCase())];
  if (specifier === '*') return [any];
  const isPrefix = prefixShells.test(tool) && !specifier.includes('*');
  const command = isPrefix ? `${specifier} *` : specifier.replace(/:\*$/, ' *');
  const forms = command.endsWith(' *') ? [command, command.slice(0, -2)] : [command];
  return forms.map((form) => form.replace(/\*+/g, any));
}

function domainOf(specifier: string): string {
  const domain = specifier.replace(/^domain:/, '').replace(/\.$/, '');
  return domain.replace(/^\*(?=\.|$)/, any).replace(/\*+/g, part);
}

/** A gitignore pattern. It keeps the anchor that it starts with: `//`, `~/`, `/` or `./`. */
function pathsOf(specifier: string, effect: Effect): string[] | undefined {
  // Exceptions, alternatives and steps upwards are not worked out.
  if (/^!|[{\\]|\*.*\.\./.test(specifier) || (specifier.match(/\*\*\//g) ?? []).length > 4)
    return undefined;
  const [anchor = ''] = /^(?:\/\/|~\/|\/|\.\/)/.exec(specifier) ?? [];
  const path = posix
    .normalize(specifier.slice(anchor.length) || './')
    .replace(/^\.\/$|(?<=\/)$/, '**');
  if (anchor === '//' && path === '**') return [any];
  const floats = effect === 'allow' ? /^[^/]+$/ : /^[^/]+(?:\/\*\*)?$/;
  const whole =
    anchor === '' && floats.test(path) && !/^(?:\*\*$|\.\.)/.test(path) ? `**/${path}` : path;
  // No wildcard below an anchor may stand for a way out of it, so these get anchors of their own.
  const start = whole.startsWith('..') ? '' : anchor === '/' ? '<project>/' : anchor || './';
  return withAndWithoutFolders(whole).map(
    (form) => start + form.replaceAll('**', any).replaceAll('*', part),
  );
}

/** Two stars before a slash also stand for no folder at all. */
function withAndWithoutFolders(path: string): string[] {
  const [, head, tail] = /^((?:.*?\/)??)\*\*\/(.*)$/s.exec(path) ?? [];
  if (head === undefined || tail === undefined) return [path];
  return withAndWithoutFolders(tail).flatMap((rest) => [head + rest, `${head}**/${rest}`]);
}
