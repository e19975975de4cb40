import { quote } from '@mcpward/model/internal';
import { withoutSecrets } from '@mcpward/secrets';
import type { Launchable } from './target';

/** As written, so that no variable's value is shown, and without credentials. */
export function describeLaunch({ name, settings }: Launchable): string {
  const { command = '', args = [], url, env = {} } = withoutSecrets(settings).settings;
  const address = url?.replace(/\/\/[^/@]*@/, '//').replace(/\?.*/s, '?…');
  const variables = Object.keys(env).map((variable) => `${variable}=…`);
  return `${name}: ${address ?? [...variables, ...[command, ...args].map(quote)].join(' ')}`;
}
