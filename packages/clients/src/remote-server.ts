import type { Fields } from './fields';
import type { Translator } from './translator';

export const urlKeys = ['httpUrl', 'serverUrl', 'url'];

/** A server that the client reaches over HTTP. */
export function remoteServer(
  fields: Fields,
  translator: Translator,
): { url: string; headers?: Record<string, string> } {
  const headers = new Map<string, string>();
  for (const [name, value] of fields.map('headers', 'http_headers')) {
    headers.set(name, translator.translate(value));
  }
  for (const [name, variable] of fields.map('env_http_headers')) {
    // Codex leaves out a header whose variable is not set.
    if (translator.surroundings.env[variable])
      headers.set(name, translator.fromEnvironment(variable));
  }
  const token = fields.text('bearer_token_env_var');
  if (token) headers.set('Authorization', `Bearer ${translator.fromEnvironment(token)}`);
  return {
    url: translator.translate(fields.text(...urlKeys) ?? ''),
    ...(headers.size > 0 && { headers: Object.fromEntries(headers) }),
  };
}
