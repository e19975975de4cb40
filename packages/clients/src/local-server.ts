import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { splitWords } from '@mcpward/artifact';
import { isFile } from '@mcpward/files';
import { asArray, asObject, McpwardError } from '@mcpward/model';
import type { LaunchSettings } from './launch-settings';
import { escapeVariables } from '@mcpward/secrets/variables';
import type { Fields } from './fields';
import type { Translator } from './translator';

/** A server that the client starts with these words. */
export function localServer(
  words: string[],
  fields: Fields,
  translator: Translator,
): LaunchSettings {
  const [command, ...args] = words.map(translator.translate);
  if (!command) throw new McpwardError('its "command" is empty', { remedy: 'Name a program.' });
  const cwd = resolve(
    translator.surroundings.project,
    translator.expand(fields.text('cwd') ?? '.'),
  );
  const own = fields
    .map('env', 'environment')
    .map(([name, value]) => [name, translator.translate(value)] as const);
  const env = [...envFileOf(fields, translator), ...own];
  const inherited = asArray(fields.entry.env_vars)
    .map((variable) => asObject(variable).name ?? variable)
    .filter((name) => typeof name === 'string');
  return {
    transport: 'stdio',
    command,
    ...(args.length > 0 && { args }),
    ...(env.length > 0 && { env: Object.fromEntries(env) }),
    ...(inherited.length > 0 && { inherit_env: inherited }),
    cwd: escapeVariables(cwd),
  };
}

export function commandLineOf(fields: Fields, project: string): string[] {
  return [...commandWords(fields, project), ...fields.list('args')];
}

/** `command` may be a list, a program, or a program with its arguments. */
function commandWords(fields: Fields, cwd: string): string[] {
  if (Array.isArray(fields.entry.command)) return fields.list('command');
  const command = fields.text('command') ?? '';
  const words = splitWords(command);
  const [first = ''] = words;
  // A path may have spaces of its own, as `C:\Program Files\…` does.
  const isPathWithSpaces = /^[^"'\s]*[\\/]/.test(command) && !isFile(resolve(cwd, first));
  return isPathWithSpaces || isFile(resolve(cwd, command)) ? [command] : words;
}

function envFileOf(fields: Fields, translator: Translator): (readonly [string, string])[] {
  const path = fields.text('envFile');
  if (path === undefined) return [];
  const text = translator.readFile(path, translator.surroundings.project);
  return Object.entries(parseEnv(text)).map(([name, value]) => [
    name,
    translator.supply(name.replace(/\W|^\d/g, '_'), String(value)),
  ]);
}
