import type { Artifact } from '@mcpward/model';
import {
  findSibling,
  oneOf,
  parseOptions,
  programName,
  type Command,
  type ParsedArguments,
} from '../command';
import { normalizeEndpoint } from '../endpoint';
import { namedOnly, type Floating, type Reference } from '../reference';
import { normalizeName, wheelOf } from './names';

const takesValue = oneOf(`
  --from --spec -w --with --with-editable --with-requirements -p --python --python-platform
  --python-preference -c --constraints --constraint -b --build-constraints --overrides --env-file
  --index --default-index -i --index-url --extra-index-url -f --find-links --index-strategy
  --keyring-provider -P --upgrade-package --reinstall-package --refresh-package --resolution
  --prerelease --fork-strategy --exclude-newer --exclude-newer-package -C --config-setting
  --link-mode --no-build-package --no-binary-package --no-build-isolation-package --cache-dir
  --color --allow-insecure-host --directory --project --config-file --torch-backend --pip-args
  --config-settings --config-settings-package --prerelease-package --no-sources-package --override
  --build-constraint --trusted-host --backend --package --extra --no-extra --group --no-group
  --only-group --upgrade-group --no-editable-package`);

/** What `uvx`, `uv tool run` or `pipx run` is asked for. */
export function pythonReference(command: Command): Reference | undefined {
  const { program, args } = command;
  const name = programName(program);
  const [first, ...following] = parseOptions(args, takesValue).rest;
  if (name === 'uv' && first === 'run')
    return { floating: floatingExtra(parseOptions(following, takesValue)) };
  let words = args;
  for (const subcommand of name === 'uv' ? ['tool', 'run'] : name === 'pipx' ? ['run'] : []) {
    const [word, ...rest] = parseOptions(words, takesValue).rest;
    if (word !== subcommand) return undefined;
    words = rest;
  }
  const { options, values, rest } = parseOptions(words, takesValue);
  const from = values('--from', '--spec').at(-1);
  const requirement = from ?? rest[0];
  if (requirement === undefined) return undefined;

  const url = urlIn(requirement);
  if (url !== undefined) return urlReference(url);
  const isArchive = /\.(?:whl|tar\.gz)$/.test(requirement);
  if (!isArchive && /^[.~]|[\\/]|\.py$/.test(requirement)) return undefined;
  const separator = name !== 'pipx' && from === undefined ? '@' : '==';
  const {
    artifact,
    floating = floatingExtra({ values }),
    standard,
  }: Requirement = isArchive
    ? { artifact: { kind: 'pypi', ...wheelOf(requirement) }, standard: requirement }
    : parseRequirement(requirement, separator);

  const uv = name === 'pipx' ? undefined : findSibling('uv', command);
  // To learn what a source tree needs, uv would run its build.
  const isSource = requirement.endsWith('.tar.gz') || values('--with-editable').length > 0;
  if (uv === undefined || isSource) return { obtain: namedOnly(artifact), floating };
  const executable = from === undefined ? /^[\w.-]*/.exec(requirement)?.[0] : rest[0];
  const call = {
    uv,
    command,
    name: artifact.name,
    requirement: standard,
    options,
    executable: isArchive && from === undefined ? artifact.name : (executable ?? ''),
    kept: rest.length - 1,
  };
  return {
    obtain: async (request) => (await import('../fetching')).obtainPython(call, request),
    floating,
  };
}

/** The first requirement of any `--with` that names no exact release. */
function floatingExtra({ values }: Pick<ParsedArguments, 'values'>): Floating | undefined {
  // A comma parts requirements, but also extras and the bounds of one version.
  const requirements = values('-w', '--with').flatMap((list) =>
    list.split(/,(?![^[]*\]|\s*[<>=!~])/),
  );
  return requirements.map(floatingRequirement).find(Boolean);
}

function floatingRequirement(requirement: string): Floating | undefined {
  const url = urlIn(requirement);
  if (url !== undefined) return urlReference(url).floating;
  if (/^[.~]|[\\/]|\.(?:whl|tar\.gz)$/.test(requirement)) return undefined;
  const { artifact, floating } = parseRequirement(requirement, '==');
  if (!floating) return undefined;
  const pinnedForm: Floating['pinnedForm'] = ({ packages }) =>
    floating.pinnedForm(packages?.find(({ name }) => name === artifact.name) ?? {});
  return { ...floating, pinnedForm };
}

interface Requirement extends Pick<Reference, 'floating'> {
  artifact: Artifact;
  /** Without uv's own `@version`. */
  standard: string;
}

function parseRequirement(requirement: string, separator: string): Requirement {
  const [, written = '', extras = '', constraint = ''] =
    /^\s*([\w.-]*)\s*(\[[^\]]*\])?\s*(.*)$/s.exec(requirement) ?? [];
  const version = /^(?:===?|@)\s*v?(\d[\w.+!-]*)\s*$/.exec(constraint)?.[1];
  const pinnedForm = (found: Partial<Artifact>): string =>
    `${written}${extras}${separator}${found.version ?? 'VERSION'}`;
  return {
    artifact: { kind: 'pypi', name: normalizeName(written), ...(version && { version }) },
    standard: written + extras + constraint.replace(/^@latest$/, '').replace(/^@/, '=='),
    ...(version === undefined && { floating: { written: requirement, pinnedForm } }),
  };
}

function urlIn(requirement: string): string | undefined {
  const url = /[a-z+]+:\/\/\S+/.exec(requirement)?.[0];
  return url?.startsWith('file:') ? undefined : url;
}

/** A repository or an archive on the web, where `@ref` follows the path. */
function urlReference(url: string): Reference {
  const [, address = url, ref, fragment = ''] =
    /^(.+?\/\/[^/]*[^@#]*)(?:@([^#]*))?(#.*)?$/.exec(url) ?? [];
  const folder = /[#&](subdirectory=[^&]*)/.exec(fragment)?.[1];
  const at = (version?: string): string =>
    [normalizeEndpoint(address), version && `@${version}`, folder && `#${folder}`].join('');
  const name = at();
  const floats = url.startsWith('git+') && !/^[\da-f]{40}$/.test(ref ?? '');
  return {
    obtain: namedOnly({ kind: 'pypi', name, ...(ref && { version: ref }) }),
    ...(floats && {
      floating: { written: at(ref), pinnedForm: () => at('COMMIT') },
    }),
  };
}
