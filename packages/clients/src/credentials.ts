import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { McpwardError } from '@mcpward/model';
import type { Translator } from './translator';

/** Variables that developers and CI jobs commonly hold, and the domains that each is meant for. */
const wellKnown: readonly [variable: RegExp, domains: readonly string[]][] = [
  [/^(ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_OAUTH_TOKEN)$/i, ['anthropic.com']],
  [/^(OPENAI|CODEX)_API_KEY$/i, ['openai.com']],
  [/^(GEMINI|GOOGLE)_API_KEY$/i, ['googleapis.com']],
  [/^(GITHUB|GH|GH_ENTERPRISE)_TOKEN$/i, ['github.com', 'githubcopilot.com']],
  [/^(GITLAB|CI_JOB)_TOKEN$/i, ['gitlab.com']],
  [/^(HF|HUGGING_FACE_HUB)_TOKEN$/i, ['huggingface.co', 'hf.co']],
  [/^(NPM|NODE_AUTH|YARN_NPM_AUTH|PYPI|UV_PUBLISH|CARGO_REGISTRY|VAULT)_TOKEN$/i, []],
  [/^AWS_(ACCESS_KEY_ID|SECRET_ACCESS_KEY|SESSION_TOKEN|BEARER_TOKEN_BEDROCK)$/i, []],
  [/^((AZURE|ARM)_CLIENT_SECRET|(TWINE|DOCKER|CI_REGISTRY)_PASSWORD|SSH_PRIVATE_KEY)$/i, []],
  [/^(ACTIONS_(RUNTIME|ID_TOKEN_REQUEST)_TOKEN|SYSTEM_ACCESSTOKEN|(HTTPS?|ALL)_PROXY)$/i, []],
];

export function isWellKnownCredential(name: string): boolean {
  return wellKnown.some(([variable]) => variable.test(name));
}

/** A config that came with a repository may not send out what was never meant for its server. */
export function refuseLeaks(url: string, translator: Translator): void {
  for (const name of translator.environmentUsed) {
    const [, domains] = wellKnown.find(([variable]) => variable.test(name)) ?? [];
    if (!domains || domains.some((domain) => isAt(url, domain))) continue;
    throw new McpwardError(`it would send ${name} to a host that this credential is not for`, {
      remedy: `If you mean it, put the value in a variable for this server alone, such as MCP_${name}.`,
    });
  }
  const project = realpathSync(translator.surroundings.project) + sep;
  for (const file of translator.filesRead) {
    if (realpathSync(file).startsWith(project)) continue;
    throw new McpwardError(`it would send ${file}, from outside the project, to a remote host`, {
      remedy: 'If you mean it, put the value in a variable and use that.',
    });
  }
}

/** Only a host that is written out in full counts. */
function isAt(url: string, domain: string): boolean {
  const host = /^https:\/\/([\w.-]+)(?:\/|$)/.exec(url)?.[1];
  return `.${host?.toLowerCase() ?? ''}`.endsWith(`.${domain}`);
}
