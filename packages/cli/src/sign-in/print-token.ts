import type { SignIn } from '@mcpward/client-probe/internal';
import { McpwardError } from '@mcpward/model';
import { tell, write } from '../terminal/output';

/** The secrets alone go to stdout, so that they can be piped to where CI keeps them. */
export async function printToken(
  name: string,
  signedIn: SignIn,
  redirectUri: string,
): Promise<void> {
  const { issuer, client, refreshToken } = signedIn;
  if (!refreshToken) {
    throw new McpwardError(`${issuer} gave no refresh token.`, {
      remedy:
        'Ask for one with --scope, if the issuer has a scope for that, or use client credentials.',
    });
  }
  const prefix = name
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, '_')
    .replace(/^\d/, '_$&');
  const secrets = Object.entries({ client_secret: client.secret, refresh_token: refreshToken })
    .filter(([, value]) => value !== undefined)
    .map(([key, value = '']) => ({ key, value, variable: `${prefix}_${key.toUpperCase()}` }));
  if (secrets.some(({ value }) => /[^ -~]/.test(value)))
    throw new McpwardError(`${issuer} gave a token with characters that OAuth does not allow.`);

  tell('Nothing was stored. Give CI the variables below, and the server this in the config:');
  tell('oauth:');
  const settings = { issuer, client_id: client.id, redirect_uri: redirectUri };
  for (const [key, value] of Object.entries(settings)) tell(`  ${key}: ${JSON.stringify(value)}`);
  for (const { key, variable } of secrets) tell(`  ${key}: \${${variable}:-}`);
  await write(
    process.stdout,
    secrets.map(({ variable, value }) => `${variable}=${value}\n`).join(''),
  );
}
