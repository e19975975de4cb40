import { McpwardError } from '@mcpward/model';
import type { Fields } from '../fields';
import { fieldsOf, listIn, type Inputs } from './inputs';

interface Launcher {
  command: string;
  /** Its own arguments, which come first. */
  leading: readonly string[];
  identifier: RegExp;
  /** The domain of the public registry, for which the user's own settings stand. */
  home: string;
  registryFlag?: string;
  /** What goes between the package and its arguments. */
  separator?: string;
}

const plainName = /^\w[\w.-]*$/;

const launchers = new Map<string | undefined, Launcher>([
  [
    'npm',
    {
      command: 'npx',
      leading: ['-y'],
      identifier: /^(@[\w.-]+\/)?\w[\w.-]*$/,
      home: 'npmjs.org',
      registryFlag: '--registry',
    },
  ],
  [
    'pypi',
    {
      command: 'uvx',
      leading: [],
      identifier: plainName,
      home: 'pypi.org',
      registryFlag: '--default-index',
    },
  ],
  [
    'nuget',
    {
      command: 'dnx',
      leading: ['--yes'],
      identifier: plainName,
      home: 'nuget.org',
      registryFlag: '--source',
      separator: '--',
    },
  ],
  [
    'oci',
    {
      command: 'docker',
      leading: ['run', '-i', '--rm'],
      identifier: /^\w[\w.:/@-]*$/,
      home: 'docker.io',
    },
  ],
]);

export function canStart(entry: Fields): boolean {
  const transport = fieldsOf(entry.entry.transport).text('type') ?? 'stdio';
  return transport === 'stdio' && launchers.has(entry.text('registryType'));
}

/** The publisher's `runtimeHint` is passed over: it could name any program. */
export function commandOf(
  entry: Fields,
  inputs: Inputs,
  variables: readonly string[],
): { command: string; args: string[] } {
  const launcher = launchers.get(entry.text('registryType'));
  const [identifier = '', version] = [entry.text('identifier'), entry.text('version')];
  if (!launcher?.identifier.test(identifier) || !/^\w[\w.+!-]*$/.test(version ?? 'none')) {
    throw new McpwardError(
      `"${[identifier, version].join(' ').trim()}" is not a package and an exact version`,
      {
        remedy: 'Correct its "identifier" and "version".',
      },
    );
  }
  const { command, leading, registryFlag, separator } = launcher;
  const registry = otherRegistry(entry, launcher);
  const reference = registryFlag
    ? [
        ...(registry ? [`${registryFlag}=${registry.origin}${registry.pathname}`] : []),
        version ? `${identifier}@${version}` : identifier,
      ]
    : [
        ...variables.filter((name) => /^\w+$/.test(name)).flatMap((name) => ['-e', name]),
        imageOf(identifier, version, registry),
      ];
  const runtime = inputs.argumentsOf(listIn(entry, 'runtimeArguments'));
  // Many files repeat the launcher's own arguments.
  while (leading.includes(runtime[0] ?? '')) runtime.shift();
  const extra = runtime.find((word) => !/^(--yes|--quiet|-q|-p|--package)$/.test(word));
  if (command === 'npx' && extra !== undefined) {
    throw new McpwardError(`it gives npx ${extra}, which acts before its package can be read`, {
      remedy: 'If you trust that argument, write the server out under "servers".',
    });
  }
  const own = inputs.argumentsOf(listIn(entry, 'packageArguments'));
  const between = separator && own.length > 0 ? [separator] : [];
  return { command, args: [...leading, ...runtime, ...reference, ...between, ...own] };
}

function otherRegistry(entry: Fields, { home }: Launcher): URL | undefined {
  const written = entry.text('registryBaseUrl');
  if (written === undefined) return undefined;
  if (!/^https?:\/\/[^$]+$/.test(written) || !URL.canParse(written)) {
    throw new McpwardError('its "registryBaseUrl" is not a URL', { remedy: 'Correct it.' });
  }
  const url = new URL(written);
  return `.${url.hostname}`.endsWith(`.${home}`) ? undefined : url;
}

/** Older files give the host and the tag apart from the name. */
function imageOf(identifier: string, version?: string, registry?: URL): string {
  const host = registry && !identifier.startsWith(`${registry.host}/`) ? `${registry.host}/` : '';
  const tag = version && !/[:@][^/]*$/.test(identifier) ? `:${version}` : '';
  return host + identifier + tag;
}
