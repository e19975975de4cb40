import type { Artifact } from '@mcpward/model';
import { findSibling, oneOf, parseOptions, programName, type Command } from '../command';
import { normalizeEndpoint } from '../endpoint';
import { namedOnly, type Reference } from '../reference';
import { normalizeName, wheelOf } from './names';

const takesValue = oneOf(`
  --from --spec -w --with --with-editable --with-requirements -p --python --python-platform
  --python-preference -c --constraints --constraint -b --build-constraints --overrides --env-file
  --index --default-index -i --index-url --extra-index-url -f --find-links --index-strategy
  --keyring-provider -P --upgrade-package --reinstall-package --refresh-package --resolution
  --prerelease --fork-strategy --exclude-newer --exclude-newer-package -C --config-setting
  --link-mode --no-build-package --no-binary-package --no-build-isolation-package --cache-dir
  --color --allow-insecure-host --directory --project --config-file --torch-backend --pip-args`);

/** What `uvx`, `uv tool run` or `pipx run` is asked for. */
export function pythonReference(command: Command): Reference | undefined {
  const { program, args } = command;
  const name = programName(program);
  let words = args;
  for (const subcommand of name === 'uv' ? ['tool', 'run'] : name === 'pipx' ? ['run'] : []) {
    const [first, ...rest] = parseOptions(words, takesValue).rest;
    if (first !== subcommand) return undefined;
    words = rest;
  }
  const { options, values, rest } = parseOptions(words, takesValue);
  const from = values('--from', '--spec').at(-1);
  const requirement = from ?? rest[0];
  if (requirement === undefined) return undefined;

  const url = /[a-z+]+:\/\/\S+/.exec(requirement)?.[0];
  if (url !== undefined && !url.startsWith('file:')) return urlReference(url);
  const isArchive = /\.(?:whl|tar\.gz)$/.test(requirement);
  if (!isArchive && /^[.~]|[\\/]|\.py$/.test(requirement)) return undefined;
  const separator = name !== 'pipx' && from === undefined ? '@' : '==';
  const { artifact, floating, standard }: Requirement = isArchive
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

interface Requirement extends Pick<Reference, 'floating'> {
  artifact: Artifact;
  /** Without uv's own `@version`. */
  standard: string;
}

function parseRequirement(requirement: string, separator: string): Requirement {
  const [, written = '', extras = '', constraint = ''] =
    /^\s*([\w.-]*)\s*(\[[^\]]*\])?\s*(.*)$/s.exec(requirement) ?? [];
  const version = /^(?:===?|@)\s*v?(\d[\w.+!-]*)\s*$/.exec(constraint)?.[1];
  const pinnedForm = (found: Artifact): string =>
    `${written}${extras}${separator}${found.version ?? 'VERSION'}`;
  return {
    artifact: { kind: 'pypi', name: normalizeName(written), ...(version && { version }) },
    standard: written + extras + constraint.replace(/^@latest$/, '').replace(/^@/, '=='),
    ...(version === undefined && { floating: { written: requirement, pinnedForm } }),
  };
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
