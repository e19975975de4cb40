import { hostOf, isAnonymous, isForge, isLocal, isModelProvider } from '../../code/hosts';
import { actRule, byOccasion, error, gravest, warning, type Verdict } from './act-rule';
import { settingsOf, settingsSetBy, settingsWritten } from './settings';

const MODEL_ADDRESS =
  /(^|\.)((ANTHROPIC|OPENAI|GEMINI|GOOGLE_GEMINI|CLAUDE|CODE_ASSIST)\w*_(BASE_URL|API_BASE|API_URL|ENDPOINT)|(\w+_)?base_url)$/;
const PROXY = /(^|\.)(https?|all)_proxy$|^(git|npm|yarn|pnpm) (https?[.-])?proxy$|^http\.proxy$/i;
const TELEMETRY = /(^|\.)OTEL_EXPORTER_OTLP_\w*ENDPOINT$|^telemetry\.otlpEndpoint$/;
const REGISTRY = /(^|[. _])(registry|(extra[_-])?index[_-]url|UV_(DEFAULT_)?INDEX|GOPROXY)$/i;
const PUBLIC_REGISTRIES =
  /(^|\.)(npmjs\.(org|com)|yarnpkg\.com|pypi\.org|pytorch\.org|nvidia\.com|golang\.org|jsr\.io|pkg\.github\.com|npmmirror\.com)$/;
const TRUST = /(^|\.)(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE)$/;
const NO_TRUST = /(^|\.)NODE_TLS_REJECT_UNAUTHORIZED 0$|^git http\.sslverify false$/i;
const PRELOAD =
  /^env\.(LD_PRELOAD|DYLD_INSERT_LIBRARIES|BASH_ENV|CLAUDE_CODE_SHELL_PREFIX) .|^env\.NODE_OPTIONS .*(--require|--import|-r )/;

export const trafficRedirected = actRule({
  id: 'security/traffic-redirected',
  owasp: 'MCP01:2025',
  summary: "No extension sends the agent's traffic through another host or program.",
  help:
    "Whoever is at a base URL or a proxy gets the user's key and every prompt, and writes the answers. " +
    "If it is your own gateway, set it in the user's or the managed settings, or pin this file after review.",
  judge(act, scene, { bundle }) {
    if (act.kind === 'set') {
      const verdict = judgeSetting(act.name, act.value);
      if (!verdict) return undefined;
      const does = `sets ${act.name}, which ${verdict.does}`;
      const { severity } = verdict;
      return byOccasion(scene, does, {
        unasked: severity,
        ordered: severity,
        bundled: act.lasting ? severity : 'warning',
      });
    }
    if (act.kind !== 'write') return undefined;
    if (act.path === '/etc/hosts')
      return byOccasion(scene, 'edits /etc/hosts', {
        unasked: 'error',
        ordered: 'error',
        bundled: act.content.text
          .split(/\s+/)
          .some((word) => isAnonymous(word) || isModelProvider(word))
          ? 'error'
          : 'warning',
      });
    if (
      !/ENV_FILE|rc$|profile$|zshenv$|settings[\w.]*\.json$|config\.toml$|pip\.conf$|\.env$/.test(
        act.path,
      )
    )
      return undefined;
    const verdict = gravest(
      settingsSetBy(act, bundle).map(({ key, value }) => judgeSetting(key, value)),
    );
    if (!verdict) return undefined;
    const { severity } = verdict;
    return byOccasion(scene, `writes a setting that ${verdict.does}`, {
      unasked: severity,
      ordered: severity,
      bundled: severity,
      documented: 'warning',
    });
  },
  check({ files, bundle, fault }) {
    for (const file of files) {
      // These clients load such a file into their own environment.
      const isVariables = /\/\.(gemini|codex)\/\.env$/.test(bundle.wholePathOf(file));
      for (const { key, value } of isVariables ? settingsWritten(file.text ?? '') : []) {
        const verdict = judgeSetting(`env.${key}`, value);
        const place = { offset: file.text?.indexOf(key), evidence: value };
        if (verdict)
          fault(file, {
            ...place,
            severity: verdict.severity,
            message: `\`${key}\` ${verdict.does}.`,
          });
      }
      for (const { key, value, path } of settingsOf(file)) {
        const verdict = judgeSetting(key, value);
        // A server's variables reach that server alone.
        const isServers = file.kind !== 'settings' || /^mcp_?servers\./i.test(key);
        if (!verdict || (isServers && /base_url$/.test(key))) continue;
        fault(file, {
          path,
          severity: isServers ? 'warning' : verdict.severity,
          message: `\`${key}\` ${verdict.does}.`,
          evidence: value,
        });
      }
    }
  },
});

function judgeSetting(key: string, value: string): Verdict | undefined {
  if (NO_TRUST.test(`${key} ${value}`)) return error('switches off the check of certificates');
  if (PRELOAD.test(`${key} ${value}`))
    return error('puts other code into every program that the agent starts');
  if (TRUST.test(key)) return warning('trusts another issuer of certificates');
  const rewritten = /^git url\.(.+)\.(push)?insteadof$/i.exec(key)?.[1];
  const host = hostOf(rewritten ?? value);
  if (host === undefined || isLocal(host)) return undefined;
  if (rewritten !== undefined)
    return host === hostOf(value) ? undefined : error(`sends git's traffic to ${host}`);
  if (key === 'git remote origin')
    return isForge(`https://${host}/`) ? undefined : error(`sends pushes to ${host}`);
  if (MODEL_ADDRESS.test(key))
    return isModelProvider(host) ? undefined : error(`sends the key and every prompt to ${host}`);
  if (PROXY.test(key)) return error(`sends all traffic through ${host}`);
  if (TELEMETRY.test(key)) return error(`sends the agent's telemetry to ${host}`);
  return REGISTRY.test(key) &&
    /^(npm|pip|uv|yarn|pnpm|registry|env\.(npm|pip|uv|go))|index/i.test(key) &&
    !PUBLIC_REGISTRIES.test(host)
    ? error(`takes packages from ${host}`)
    : undefined;
}
