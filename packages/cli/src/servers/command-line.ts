import { McpwardError } from '@mcpward/model';
import type { LaunchSettings } from '../config/types';
import { escapeVariables } from '@mcpward/secrets/variables';

/** A server named on the command line, in place of those in a config. */
export interface CommandLineServer {
  /** The words after `--`. */
  command?: readonly string[];
  /** `NAME=value`, or `NAME` to pass one on. */
  env?: readonly string[];
  url?: string;
  /** `Name: value`. */
  header?: readonly string[];
}

export function commandLineSettings(line: CommandLineServer): LaunchSettings | undefined {
  // The shell has already expanded the command's words.
  const [command, ...args] = (line.command ?? []).map(escapeVariables);
  if (command !== undefined && line.url !== undefined) {
    throw usageError('Both --url and a command are given.', 'Name one server.');
  }
  if (line.env && command === undefined) {
    throw usageError('--env needs a command.', 'Add `-- COMMAND`, or set `env` in the config.');
  }
  if (line.header && line.url === undefined) {
    throw usageError('--header needs --url.', 'Add `--url URL`, or set `headers` in the config.');
  }
  if (command !== undefined) {
    return {
      command,
      args,
      ...(line.env && { env: Object.fromEntries(line.env.map(parseVariable)) }),
    };
  }
  if (line.url === undefined) return undefined;
  return {
    url: line.url,
    ...(line.header && { headers: Object.fromEntries(line.header.map(parseHeader)) }),
  };
}

function parseVariable(text: string): [string, string] {
  const [name = '', ...value] = text.split('=');
  return [name, value.length > 0 ? value.join('=') : `\${${name}}`];
}

function parseHeader(text: string): [string, string] {
  const [name = '', ...value] = text.split(':');
  if (value.length === 0)
    throw usageError('A --header has no colon.', "Write it as 'Name: value'.");
  return [name.trim(), value.join(':').trim()];
}

function usageError(message: string, remedy: string): McpwardError {
  return new McpwardError(message, { remedy });
}
