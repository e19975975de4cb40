import type { HttpTarget } from '@mcpward/client-probe';
import { hasAuthorization, type SignIn } from '@mcpward/client-probe/internal';
import { revoke, signIn } from '@mcpward/client-probe/login';
import { serverOfPin } from '@mcpward/gate/internal';
import { choices, McpwardError, messageOf } from '@mcpward/model';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { launchOf } from '../servers/launch';
import { loadRoster, onlyServer } from '../servers/roster';
import type { Server } from '../servers/server';
import { openBrowser } from '../sign-in/browser';
import { printToken } from '../sign-in/print-token';
import { SignInFile } from '../sign-in/store';
import { canAsk } from '../terminal/confirm';
import { tell } from '../terminal/output';

export interface LoginOptions extends ProjectOptions {
  /** `false` only prints the address. */
  browser?: boolean;
  scope?: string;
  printToken?: boolean;
}

/** Signs in to one server in a browser, and keeps the tokens for every other command. */
export async function login(options: LoginOptions): Promise<number> {
  const project = await loadProject(options);
  const server = await hostedServer(project, 'login');
  // The variable of a refresh token is not set yet when one signs in to get it.
  const { refresh_token, ...oauth } = server.settings.oauth ?? {};
  const target = targetOf(project, server, { ...oauth, scope: options.scope ?? oauth.scope });
  const file = new SignInFile(target.url);
  if (!options.printToken) await file.prepare();

  const { signedIn, redirectUri } = await signIn(target, {
    patienceMs: server.settings.timeouts?.run_ms ?? 300_000,
    onStranger: () =>
      tell('A browser came back from another sign-in (wrong `state`). Still waiting.'),
    sendTo: (address, { issuer, scope }) => {
      tell(`Sign in to ${server.name} at ${issuer}${scope && `, for the scope "${scope}"`}:`);
      tell(address);
      return options.browser === false ? Promise.resolve() : open(address);
    },
  });
  if (options.printToken) {
    await printToken(server.name, signedIn, redirectUri);
    return 0;
  }

  await file.update(() => Promise.resolve(signedIn));
  tell(`Signed in to ${server.name}. The tokens are in ${file.folder}.`);
  if (!signedIn.refreshToken)
    tell('The issuer gave no refresh token, so this will have to be repeated.');
  if (whateverIsSet(project, server).oauth?.refreshToken)
    tell('oauth.refresh_token is used in their place, for as long as it is set.');
  if (!server.settings.oauth && hasAuthorization(target.headers))
    tell('The Authorization header of this server is sent in their place, until you remove it.');
  return 0;
}

/** Deletes the tokens of one server, and then has their issuer revoke them. */
export async function logout(options: ProjectOptions): Promise<number> {
  const project = await loadProject(options);
  const server = await hostedServer(project, 'logout');
  const target = whateverIsSet(project, server);
  const given = target.oauth?.refreshToken;
  // A token of the config is not ours to revoke: other machines use it.
  if (given && (await new SignInFile(target.url, given).remove()))
    tell('The tokens that oauth.refresh_token has given are deleted.');
  const signedIn = await new SignInFile(target.url).remove();
  tell(signedIn ? `Signed out of ${server.name}.` : `You are not signed in to ${server.name}.`);
  if (signedIn) tell(await revocation(signedIn, target));
  return 0;
}

async function hostedServer(project: Project, command: string): Promise<Server> {
  const roster = await loadRoster(project);
  const hosted = roster.servers.filter(({ settings }) => settings.url !== undefined);
  const names = [...new Set(hosted.map(({ name }) => serverOfPin(name)))];
  if (names.length > 1) {
    throw new McpwardError(`\`${command}\` works on one server.`, {
      remedy: `Name it, as in \`mcpward ${command} ${names[0] ?? ''}\`. ${choices(names)}`,
    });
  }
  if (names.length === 1 || roster.servers.length === 0)
    return onlyServer({ ...roster, servers: hosted });
  throw new McpwardError('Only a server with a `url` has a sign-in.', {
    remedy: 'A server that mcpward starts gets its credentials from `env`.',
  });
}

function targetOf(
  project: Project,
  server: Server,
  oauth?: Server['settings']['oauth'],
): HttpTarget {
  const { target } = launchOf(
    { ...server, settings: { ...server.settings, oauth } },
    project.secrets,
  );
  if ('url' in target && URL.canParse(target.url)) return target;
  throw new McpwardError("The server's URL is not a valid http or https URL.", {
    remedy: 'Write it in full, such as https://example.com/mcp.',
  });
}

/** A secret whose variable is not set must not stand in the way of signing out. */
function whateverIsSet(project: Project, server: Server): HttpTarget {
  const { url, oauth } = server.settings;
  const bare = { ...server, settings: { url } };
  try {
    return targetOf(project, bare, oauth);
  } catch {
    return targetOf(project, bare);
  }
}

async function open(address: string): Promise<void> {
  if (await openBrowser(address)) return;
  if (canAsk()) return tell('No browser could be opened. Open that address yourself.');
  throw new McpwardError('No browser could be opened, and there is no terminal.', {
    remedy: 'To open the address yourself, add --no-browser. In CI, set oauth.refresh_token.',
  });
}

async function revocation(signedIn: SignIn, target: HttpTarget): Promise<string> {
  const stillValid = 'The tokens are deleted here, but a copy of them would still work.';
  try {
    const isRevoked = await revoke(signedIn, target);
    return isRevoked
      ? `${signedIn.issuer} has revoked the sign-in.`
      : `${signedIn.issuer} offers no revocation. ${stillValid}`;
  } catch (error) {
    return `${messageOf(error)} ${stillValid}`;
  }
}
