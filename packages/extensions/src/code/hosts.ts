import { isSecretStore } from './sources';
import { UNKNOWN } from './value';

/** The host of an address. `undefined` if the code does not fix it, as when a variable holds it. */
export function hostOf(address: string): string | undefined {
  const authority =
    /^\s*(?:[\w+]+:\/\/)?(?:[^/@\s?#]*@)?(\[[^\]]*\]|[^/:?#\s]*)/.exec(address)?.[1] ?? '';
  // Data may be spelt into a subdomain, and a path may be added to the end.
  const host = authority
    .replace(/\$\{\w+\}/g, UNKNOWN)
    .replace(/^.*…[\w-]*\.(?=[\w-]+\.\w)/, '')
    .replace(/(?<=\.[a-z]{2,})…+$/, '')
    .toLowerCase();
  return /^(localhost|\[.*\]|\d{8,}|[\w-]+(\.[\w-]+)+)$/.test(host) ? host : undefined;
}

export const isLocal = (host: string): boolean =>
  /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$|\.localhost$/.test(host);

const isWithin = (host: string, domains: string): boolean =>
  domains.split(' ').some((domain) => host === domain || host.endsWith(`.${domain}`));

/** Where anybody can collect requests or leave a file, without a name. */
const DROPS =
  'webhook.site requestbin.com requestbin.net requestcatcher.com pipedream.net beeceptor.com ' +
  'hookbin.com postb.in ngrok.io ngrok.app ngrok-free.app ngrok-free.dev trycloudflare.com loca.lt ' +
  'serveo.net burpcollaborator.net oastify.com interact.sh oast.fun oast.pro oast.live oast.site ' +
  'oast.me oast.online dnslog.cn pastebin.com paste.ee paste.rs hastebin.com rentry.co glot.io ' +
  'termbin.com ix.io 0x0.st transfer.sh file.io temp.sh catbox.moe bashupload.com duckdns.org ' +
  'bit.ly tinyurl.com is.gd t.co onion gist.new';

/** A bare public address, a drop or a shortened link: no vendor publishes from there. */
export const isAnonymous = (host: string): boolean =>
  isWithin(host, DROPS) ||
  (/^[\d.]+$/.test(host) &&
    !isLocal(host) &&
    !/^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\./.test(host));

const TOOLCHAINS =
  'astral.sh bun.sh bun.com rustup.rs deno.land get.docker.com pnpm.io python-poetry.org ' +
  'bootstrap.pypa.io pyenv.run nodesource.com sdkman.io volta.sh mise.run nixos.org ' +
  'determinate.systems claude.ai cursor.com ollama.com ollama.ai tailscale.com fly.io k3s.io ' +
  'pulumi.com aka.ms dot.net sdk.cloud.google.com istio.io linkerd.io fluxcd.io paradigm.xyz ' +
  'hf.co huggingface.co sentry.io chocolatey.org scoop.sh anaconda.com mamba.pm pixi.sh pytorch.org ' +
  'nvidia.com microsoft.com dl.google.com awscli.amazonaws.com go.dev nodejs.org python.org k8s.io ' +
  'helm.sh hashicorp.com docker.com apache.org gnu.org llvm.org haskell.org getcomposer.org rvm.io ' +
  'julialang.org lean-lang.org swift.org';
const TOOLCHAIN_REPOSITORIES =
  /^https:\/\/(raw\.githubusercontent|github)\.com\/(Homebrew|nvm-sh|helm|astral-sh|golangci|ohmyzsh|aquasecurity|anchore)\/(?!.*\.\.)/;

const INSTITUTION = /\.(edu|gov)$|\.(edu|gov|ac)\.\w\w$/;

/** Whether an address is that of a widely used tool's own installer, or of a public institution. */
export const isKnownInstaller = (address: string): boolean =>
  address.startsWith('https://') &&
  (isWithin(hostOf(address) ?? '', TOOLCHAINS) ||
    TOOLCHAIN_REPOSITORIES.test(address) ||
    INSTITUTION.test(hostOf(address) ?? ''));

export const isForge = (address: string): boolean =>
  /^(git\+)?https:\/\/(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)\//.test(address);

const MODEL_PROVIDERS =
  'anthropic.com claude.ai claude.com openai.com chatgpt.com googleapis.com openrouter.ai ' +
  'mistral.ai x.ai groq.com deepseek.com cursor.com cursor.sh githubcopilot.com z.ai bigmodel.cn ' +
  'moonshot.ai moonshot.cn minimax.io together.xyz fireworks.ai perplexity.ai dashscope.aliyuncs.com';

export const isModelProvider = (host: string): boolean =>
  isWithin(host, MODEL_PROVIDERS) && !/(^|\.)(storage|firestore|sheets)\.googleapis/.test(host);

/** Credentials that many people hold, each with the domains that it is for. */
const ISSUERS: [RegExp, string][] = [
  [/anthropic|claude[_ ]code|\.claude|openai|\.codex/i, `${MODEL_PROVIDERS} openai.azure.com`],
  [
    /github|\bgh[_/ ]|\bgh$/i,
    'github.com githubusercontent.com ghcr.io githubcopilot.com github.ai',
  ],
  [/aws/i, 'amazonaws.com'],
  [/gemini|google|gcloud/i, 'googleapis.com google.com run.app'],
  [
    /azure|^az /i,
    'azure.com azure.net azurewebsites.net visualstudio.com microsoft.com windows.net microsoftonline.com powerbi.com dynamics.com office.com sharepoint.com',
  ],
  [/npm/i, 'npmjs.org npmjs.com'],
  [/^hf_|hugging/i, 'huggingface.co hf.co hf.space huggingface.cloud'],
  [/\.pypirc/, 'pypi.org'],
  [/\.docker\//, 'docker.io docker.com'],
  [/slack/i, 'slack.com'],
  [/stripe/i, 'stripe.com'],
  [/gitlab/i, 'gitlab.com'],
  [/kubernetes\.io/, 'default svc cluster.local'],
  [/^(DATABASE_URL|((WALLET|SSH|ETH)_)?PRIVATE_KEY|MNEMONIC)$/, ''],
];

/** The label of a host that names its owner: `acme` in `api.acme.co.uk`. */
export const ownerOfHost = (host: string): string =>
  /([\w-]+)\.(?:(?:com?|org|ac)\.)?\w+$/.exec(host)?.[1] ?? host;

/** Whether a credential belongs to a host. `undefined` if its name does not tell. */
export function isIssuedBy(credential: string, host: string): boolean | undefined {
  if (credential.startsWith('CLAUDE_PLUGIN_OPTION_')) return true;
  // Many run their own.
  if (/gitlab/i.test(credential) && host.startsWith('gitlab.')) return true;
  const issuers = ISSUERS.filter(([name]) => name.test(credential));
  if (issuers.length > 0) return issuers.some(([, domains]) => isWithin(host, domains));
  // Anybody can name a host after a store of credentials.
  if (isSecretStore(credential) || credential.includes(' ')) return undefined;
  const owner = ownerOfHost(host).replaceAll('-', '');
  const labels = host.split('.');
  const telling = serviceOf(credential);
  return (
    telling.some((word) => owner.includes(word) || labels.includes(word)) ||
    telling.join('').includes(owner) ||
    undefined
  );
}

/** The words of a credential's name that tell whose it is. */
export function serviceOf(credential: string): string[] {
  const general =
    /^(api|key|token|secret|access|refresh|client|app|password|o?auth|env|config|ssh)$/;
  return (credential.toLowerCase().match(/[a-z\d]{3,}/g) ?? []).filter(
    (word) => !general.test(word),
  );
}
