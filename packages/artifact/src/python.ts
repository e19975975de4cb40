import { basename } from 'node:path';
import { oneOf, parseOptions, programName, type Command } from './command';
import { normalizeEndpoint } from './endpoint';
import type { Reference } from './reference';

const takesValue = oneOf(`
  --from --spec -w --with --with-editable --with-requirements -p --python --python-platform
  --python-preference -c --constraints --constraint -b --build-constraints --overrides --env-file
  --index --default-index -i --index-url --extra-index-url -f --find-links --index-strategy
  --keyring-provider -P --upgrade-package --reinstall-package --refresh-package --resolution
  --prerelease --fork-strategy --exclude-newer --exclude-newer-package -C --config-setting
  --link-mode --no-build-package --no-binary-package --no-build-isolation-package --cache-dir
  --color --allow-insecure-host --directory --project --config-file --torch-backend --pip-args`);

/** What `uvx`, `uv tool run` or `pipx run` is asked for. Which version they chose is not looked up. */
export function pythonReference({ program, args }: Command): Reference | undefined {
  const name = programName(program);
  let words = args;
  for (const subcommand of name === 'uv' ? ['tool', 'run'] : name === 'pipx' ? ['run'] : []) {
    const [first, ...rest] = parseOptions(words, takesValue).rest;
    if (first !== subcommand) return undefined;
    words = rest;
  }
  const { values, rest } = parseOptions(words, takesValue);
  const from = values('--from', '--spec').at(-1);
  const requirement = from ?? rest[0];
  if (requirement === undefined) return undefined;

  const url = /[a-z+]+:\/\/\S+/.exec(requirement)?.[0];
  if (url !== undefined && !url.startsWith('file:')) return urlReference(url);
  if (/\.(?:whl|tar\.gz)$/.test(requirement)) return archiveReference(requirement);
  if (/^[.~]|[\\/]|\.py$/.test(requirement)) return undefined;
  const uvCommand = name !== 'pipx' && from === undefined;
  return indexReference(requirement, uvCommand ? '@' : '==');
}

function indexReference(requirement: string, separator: string): Reference {
  const [, written = '', extras = '', constraint = ''] =
    /^\s*([\w.-]*)\s*(\[[^\]]*\])?\s*(.*)$/s.exec(requirement) ?? [];
  const version = /^(?:===?|@)\s*v?(\d[\w.+!-]*)\s*$/.exec(constraint)?.[1];
  const name = normalizeName(written);
  return {
    resolve: () => Promise.resolve({ kind: 'pypi', name, ...(version && { version }) }),
    ...(version === undefined && {
      floating: {
        written: requirement,
        pinnedForm: () => `${written}${extras}${separator}VERSION`,
      },
    }),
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
    resolve: () => Promise.resolve({ kind: 'pypi', name, ...(ref && { version: ref }) }),
    ...(floats && {
      floating: { written: at(ref), pinnedForm: () => at('COMMIT') },
    }),
  };
}

/** A wheel or a source archive is called `name-version…`. */
function archiveReference(path: string): Reference {
  const file = basename(path).replace(/\.(?:whl|tar\.gz)$/, '');
  const [, name = file, version] = /^(.+?)-(\d[^-]*)/.exec(file) ?? [];
  return {
    resolve: () =>
      Promise.resolve({ kind: 'pypi', name: normalizeName(name), ...(version && { version }) }),
  };
}

/** As PEP 503 has it. */
function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}
