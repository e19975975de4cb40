import { posix } from 'node:path';
import { asObject, isObject, type JsonObject } from '@mcpward/model';
import { ownerOf } from '../../capture/layout';
import type { Path } from '../../read/place';
import { extensionRule, type Fault } from '../define';
import type { Bundle } from '../scenes/bundle';
import { isKebabCase, missing, misshapen, type Shapes } from './fields';

const COMPONENTS = [
  'skills',
  'commands',
  'agents',
  'outputStyles',
  'hooks',
  'mcpServers',
  'lspServers',
];
const SHAPES: Shapes = {
  name: 'a string',
  version: 'a string',
  description: 'a string',
  author: 'an object',
  homepage: 'a string',
  license: 'a string',
  keywords: 'a list of strings',
  dependencies: 'a list',
  userConfig: 'an object',
  ...Object.fromEntries(COMPONENTS.map((key) => [key, 'a path, a list or an object'])),
};

export const manifest = extensionRule({
  id: 'extension/manifest',
  severity: 'error',
  summary:
    "A plugin's manifest has a name, the right types, and paths that exist inside the plugin.",
  help:
    'A wrong type usually stops the plugin from loading, and only its own folder is copied when it is ' +
    'installed. Keys that are not known are left alone, since clients add new ones often.',
  check({ files, bundle, fault }) {
    for (const file of files) {
      if (file.kind !== 'manifest' || file.problem) continue;
      const { data, path, client } = file;
      const faults = isObject(data)
        ? [
            ...missing(data, ['name']),
            ...pluginFaults(data, []),
            ...pathFaults(data, ownerOf(path), bundle, client),
          ]
        : [{ message: 'The manifest must be an object.' }];
      for (const found of faults) fault(file, found);
    }
  },
});

/** What a manifest and a marketplace's entry have in common. */
export function pluginFaults(plugin: JsonObject, at: Path): Fault[] {
  const { name, version, userConfig } = plugin;
  const faults = misshapen(plugin, SHAPES, at);
  if (typeof name === 'string' && name !== '' && !isKebabCase(name)) {
    const severity = /\s/.test(name) ? 'error' : 'warning';
    faults.push({
      path: [...at, 'name'],
      severity,
      message: 'The name must be lower-case words joined by hyphens.',
      evidence: name,
    });
  }
  if (typeof version === 'string' && !/^\d+\.\d+\.\d+([-+][\w.+-]+)?$/.test(version))
    faults.push({
      path: [...at, 'version'],
      severity: 'warning',
      message: 'The version is not of the form 1.2.3.',
      evidence: version,
    });
  for (const [key, option] of Object.entries(asObject(userConfig)))
    faults.push(
      ...missing(asObject(option), ['type', 'title', 'description'], [...at, 'userConfig', key]),
    );
  return faults;
}

function pathFaults(
  plugin: JsonObject,
  root: string,
  bundle: Bundle,
  client: string | undefined,
): Fault[] {
  // A manifest that is read by itself says nothing of what lies beside it.
  const isAlone = root.startsWith('..') || bundle.extension.isSingleFile === true;
  return COMPONENTS.flatMap((key) =>
    [plugin[key]].flat().flatMap((value): Fault[] => {
      if (typeof value !== 'string' || /^https?:|\*/.test(value)) return [];
      const says = (message: string): Fault[] => [
        { path: [key], message: `A path in \`${key}\` ${message}.`, evidence: value },
      ];
      if (/^(\/|\.\.(\/|$))/.test(posix.normalize(value))) return says('leads out of the plugin');
      if (client === 'Claude Code' && !/^\.(\/|$)/.test(value)) return says('must start with `./`');
      if (isAlone || bundle.has(posix.join(root, value))) return [];
      // Other clients pass over a path that is not there.
      return says('does not exist').map((found) =>
        client === 'Claude Code' ? found : { ...found, severity: 'warning' },
      );
    }),
  );
}
