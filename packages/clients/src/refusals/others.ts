// The clients that have only a setting or two for it.
import { join } from 'node:path';
import { asArray, isObject } from '@mcpward/model';
import { pathsOf } from '../machine';
import { deciding, naming, readSettings, switchedOff, type Refusals } from './refusals';

export const codex: Refusals = async (listing) => {
  const { env, home, project, isProjects } = listing;
  const users = await readSettings(listing, [
    '/etc/codex/config.toml',
    join(env.CODEX_HOME || join(home, '.codex'), 'config.toml'),
  ]);
  const trust = ['projects', project, 'trust_level'];
  const distrust = users.find(({ at }) => at(...trust) === 'untrusted')?.cite('trust_level');
  const projects = await readSettings(
    listing,
    distrust ? [] : [join(project, '.codex/config.toml')],
  );
  const [required] = await readSettings(listing, ['/etc/codex/requirements.toml']);
  return (name) => {
    const isUnlisted = isObject(required?.at('mcp_servers')) && !required.at('mcp_servers', name);
    return (
      (isProjects ? distrust : undefined) ??
      (isUnlisted ? required.cite('mcp_servers') : undefined) ??
      switchedOff([...users, ...projects], 'mcp_servers', name)
    );
  };
};

export const copilot: Refusals = async (listing) => {
  const folder = listing.env.COPILOT_HOME || join(listing.home, '.copilot');
  const settings = await readSettings(listing, [join(folder, 'settings.json')]);
  return (name) => naming(settings, ['disabledMcpServers'], name)?.cite('disabledMcpServers');
};

/** As its command line records them. The editor keeps its switches in a database. */
export const cursor: Refusals = async (listing) => {
  const slug = listing.project
    .split(/[^a-z\d]+/i)
    .filter(Boolean)
    .join('-');
  const file = join(listing.home, '.cursor/projects', slug, 'mcp-disabled.json');
  const [list] = await readSettings(listing, [file]);
  return (name) => (asArray(list?.at()).includes(name) ? list?.cite() : undefined);
};

/** Only for all servers at once. The editor keeps each one's switch in a database. */
export const vsCode: Refusals = async (listing) => {
  const settings = await readSettings(listing, [
    ...pathsOf(['<apps>/Code/User/settings.json'], listing),
    join(listing.project, '.vscode/settings.json'),
  ]);
  const offs = Object.entries({ 'chat.mcp.access': 'none', 'chat.mcp.enabled': false });
  const [reason] = offs.flatMap(([key, off]) => {
    const file = deciding(settings, key);
    return file?.at(key) === off ? file.cite(key) : [];
  });
  return () => reason;
};

/** For a client in whose files an entry can turn off its namesake in another. */
export function merging(section: string, userFiles: string[], projectFiles: string[]): Refusals {
  return async (listing) => {
    const settings = await readSettings(listing, [
      ...pathsOf(userFiles, listing),
      ...projectFiles.map((file) => join(listing.project, file)),
    ]);
    return (name) => switchedOff(settings, section, name);
  };
}
