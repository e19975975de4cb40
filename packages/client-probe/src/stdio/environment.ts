import type { StdioTarget } from '../target';

/** What a server inherits unasked. Case is ignored, and a final `*` matches any ending. */
export const inheritedVariables = {
  path: ['PATH', 'PATHEXT', 'SHELL', 'COMSPEC', 'TERM'],
  home: ['HOME', 'USER', 'LOGNAME', 'XDG_*'],
  locale: ['LANG', 'LANGUAGE', 'LC_*', 'TZ'],
  temp: ['TMPDIR', 'TMP', 'TEMP'],
  windows: [
    ...['APPDATA', 'LOCALAPPDATA', 'HOMEDRIVE', 'HOMEPATH', 'USERNAME', 'USERPROFILE'],
    ...['PROCESSOR_ARCHITECTURE', 'PROGRAMDATA', 'PROGRAMFILES*', 'SYSTEMDRIVE', 'SYSTEMROOT'],
    'WINDIR',
  ],
  proxy: ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY', 'NODE_USE_ENV_PROXY'],
  certificates: [
    ...['NODE_EXTRA_CA_CERTS', 'NODE_USE_SYSTEM_CA', 'SSL_CERT_FILE', 'SSL_CERT_DIR'],
    ...['REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE', 'GIT_SSL_CAINFO'],
  ],
  // Named one by one, since these tools also read passwords and tokens under the same prefixes.
  npm: [
    ...['NPM_CONFIG_REGISTRY', 'NPM_CONFIG_CACHE', 'NPM_CONFIG_PREFIX', 'NPM_CONFIG_CAFILE'],
    ...['NPM_CONFIG_USERCONFIG', 'NPM_CONFIG_GLOBALCONFIG', 'NPM_CONFIG_STRICT_SSL'],
    ...['NPM_CONFIG_PROXY', 'NPM_CONFIG_HTTPS_PROXY', 'NPM_CONFIG_NOPROXY'],
    ...['NPM_CONFIG_OFFLINE', 'NPM_CONFIG_PREFER_OFFLINE', 'NPM_CONFIG_IGNORE_SCRIPTS'],
    ...['COREPACK_HOME', 'COREPACK_NPM_REGISTRY'],
  ],
  python: [
    ...['PIP_INDEX_URL', 'PIP_EXTRA_INDEX_URL', 'PIP_FIND_LINKS', 'PIP_NO_INDEX', 'PIP_CERT'],
    ...['PIP_TRUSTED_HOST', 'PIP_CONFIG_FILE', 'PIP_CACHE_DIR', 'PIPX_HOME', 'VIRTUAL_ENV'],
    ...['UV_INDEX', 'UV_INDEX_URL', 'UV_DEFAULT_INDEX', 'UV_EXTRA_INDEX_URL', 'UV_FIND_LINKS'],
    ...['UV_NATIVE_TLS', 'UV_SYSTEM_CERTS', 'UV_INSECURE_HOST', 'UV_OFFLINE', 'UV_CONFIG_FILE'],
    ...['UV_CACHE_DIR', 'UV_TOOL_DIR', 'UV_PYTHON*'],
  ],
  containers: [
    ...['DOCKER_HOST', 'DOCKER_CONTEXT', 'DOCKER_CONFIG', 'DOCKER_CERT_PATH', 'DOCKER_TLS_VERIFY'],
    'CONTAINER_HOST',
  ],
  versionManagers: ['ASDF_DIR', 'ASDF_DATA_DIR', 'MISE_DATA_DIR', 'PYENV_ROOT', 'VOLTA_HOME'],
};

/** The environment in which a server is started. */
export function childEnvironment(
  { env = {}, inheritEnv = false }: Pick<StdioTarget, 'env' | 'inheritEnv'>,
  parent: NodeJS.ProcessEnv = process.env,
  platform: NodeJS.Platform = process.platform,
): Record<string, string> {
  // Windows has one variable for `Path` and `PATH`.
  const keyOf = (name: string): string => (platform === 'win32' ? name.toUpperCase() : name);
  const asked = new Set(typeof inheritEnv === 'boolean' ? [] : inheritEnv.map(keyOf));
  const given = new Set(Object.keys(env).map(keyOf));

  const inherited = Object.entries(parent).flatMap(([name, value]) => {
    const wanted =
      inheritEnv === true || asked.has(keyOf(name)) || allowed.test(name.toUpperCase());
    return wanted && value !== undefined && !given.has(keyOf(name)) ? [[name, value] as const] : [];
  });
  return { ...Object.fromEntries(inherited), ...env };
}

const names = Object.values(inheritedVariables).flat().join('|').replaceAll('*', '.*');
const allowed = new RegExp(`^(?:${names}|NPM_CONFIG_@[^:]+:REGISTRY)$`, 's');
