import { join, sep } from 'node:path';
import { asArray, asObject } from '@mcpward/model';
import { matchesGlob } from '@mcpward/model/internal';
import { isWithin } from '@mcpward/files/internal';
import { geminiFolder, pathsOf } from '../machine';
import { naming, readSettings, type Listing, type Refusals, type Settings } from './refusals';

/** An administrator's settings, on each system. */
export const geminiSystemFiles = [
  '/etc/gemini-cli',
  '/Library/Application Support/GeminiCli',
  '<ProgramData>/gemini-cli',
]
  .flatMap((folder) => [`${folder}/system-defaults.json`, `${folder}/settings.json`])
  .concat('<GEMINI_CLI_SYSTEM_SETTINGS_PATH>/', '<GEMINI_CLI_SYSTEM_DEFAULTS_PATH>/');

export const gemini: Refusals = async (listing) => {
  const own = async (name: string): Promise<Settings | undefined> =>
    (await readSettings(listing, [join(geminiFolder(listing), name)]))[0];
  const settings = await readSettings(listing, [
    ...pathsOf(geminiSystemFiles, listing),
    join(geminiFolder(listing), 'settings.json'),
    join(listing.project, '.gemini/settings.json'),
  ]);
  const switches = await own('mcp-server-enablement.json');
  const wholeFile =
    distrust(listing, await own('trustedFolders.json')) ??
    extensionOff(listing, await own('extensions/extension-enablement.json'));

  return (name) => {
    // With an empty list the client starts every server.
    const leavesOut = ({ at }: Settings): boolean => {
      const allowed = asArray(at('mcp', 'allowed'));
      return allowed.length > 0 && !allowed.includes(name);
    };
    const isSwitchedOff = switches?.at(name.toLowerCase().trim(), 'enabled') === false;
    return (
      wholeFile ??
      settings.find(leavesOut)?.cite('mcp.allowed') ??
      naming(settings, ['mcp', 'excluded'], name)?.cite('mcp.excluded') ??
      (isSwitchedOff ? switches.cite() : undefined)
    );
  };
};

/** The rule for the nearest folder decides. */
function distrust({ project, isProjects }: Listing, folders?: Settings): string | undefined {
  const [nearest] = Object.entries(asObject(folders?.at()))
    .filter(([folder]) => isWithin(folder, project))
    .sort(([a], [b]) => b.length - a.length);
  return isProjects && nearest?.[1] === 'DO_NOT_TRUST' ? folders?.cite() : undefined;
}

/** Each override is a pattern of folders, with `!` to turn it off there. The last that fits decides. */
function extensionOff({ plugin, project }: Listing, enablement?: Settings): string | undefined {
  const folder = `/${project.replaceAll(sep, '/')}/`.replace(/\/+/g, '/');
  const override = asArray(plugin && enablement?.at(plugin.id, 'overrides'))
    .map(String)
    .findLast((pattern) => matchesGlob(pattern.replace(/^!/, ''), folder));
  return override?.startsWith('!') ? enablement?.cite() : undefined;
}
