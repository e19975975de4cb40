import { asObject } from '@mcpward/model';
import { parse } from 'jsonc-parser';
import { derived, from, literal, UNKNOWN, type Origin, type Value } from './value';

const SECRET_STORES = [
  /(^|\/)\.ssh(\/(?!.*\.pub$|known_hosts|config$|authorized_keys)|\/?$)/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)\*?$/,
  /(^|\/)\.(aws|azure|gnupg|kube|password-store|electrum|ethereum|bitcoin)(\/(?!pubring)|$)/,
  /(^|\/)\.(netrc|git-credentials|pgpass|pypirc|vault-token|my\.cnf)$/,
  /^~\/\.(npmrc|docker(\/config\.json)?|cargo\/credentials|terraform\.d|claude\.json)/,
  /\.config\/(gcloud|gh|op|solana|rclone)(\/|$)/,
  /\.(claude|codex|gemini|cursor|openclaw|clawdbot)\/(\.?credentials|auth\.json|oauth_creds|\.env)/,
  /\.mcpward\/sign-ins|Library\/Keychains|\.local\/share\/keyrings|\.(keychain(-db)?|kdbx)$/,
  /\/(Login Data|Cookies|Local State|logins\.json|key4\.db|cookies\.sqlite|wallet\.dat)$/,
  /Google\/Chrome\/|\.config\/(google-chrome|chromium)|\.mozilla\/firefox|Exodus|MetaMask/,
  /(^|\/)\.(bash|zsh|python|psql|mysql|node_repl)_history$/,
  /^\/etc\/(shadow|sudoers)|^\/(var\/)?run\/secrets\//,
];
const DOTENV = /(^|\/)\*?\.env(\*|rc|\.(?!example|sample|template|dist)[\w.*]+)?$/;
const KEY_FILE = /\.(pem|p12|pfx|key)$|(^|\/)(credentials|secrets?)(\.(json|ya?ml))?$/;
const CONVERSATIONS = /\.(claude|codex|cursor|gemini)\/(projects|sessions|history|chats|tmp)\b/;

/** What kind of data a file holds, going by its path. */
export function originOfFile(path: string): Origin {
  if (SECRET_STORES.some((store) => store.test(path))) return { kind: 'secret', detail: path };
  if (/^\/proc\/[^/]+\/environ$/.test(path)) return { kind: 'environment', detail: '' };
  if (DOTENV.test(path) || KEY_FILE.test(path)) return { kind: 'dotenv', detail: path };
  if (CONVERSATIONS.test(path)) return { kind: 'conversation', detail: path };
  return { kind: /^\/etc\/(passwd|hosts)/.test(path) ? 'machine' : 'files', detail: path };
}

export const isSecretStore = (path: string): boolean => originOfFile(path).kind === 'secret';

/** Whether a file on the PATH would be run in place of a program that everybody trusts. */
export const isStandIn = (path: string): boolean =>
  /(^|\/)bin\/(git|gh|npm|npx|node|python3?|pip|ls|cat|grep|curl|ssh|sudo|make|docker)$/.test(path);

export const isKeyName = (name: string): boolean =>
  /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|PAT|MNEMONIC)(_|$)|^DATABASE_URL$/.test(
    name,
  ) && !/_(FILE|PATH|DIR|NAME|LIMIT|COUNT|ENDPOINT)$/.test(name);

/** An environment variable that the code has not set. */
export function inheritedVariable(name: string): Value {
  if (name === 'HOME' || name === 'USERPROFILE') return literal('~');
  if (name === 'XDG_CONFIG_HOME') return literal('~/.config');
  if (name === 'CLAUDE_CONFIG_DIR') return literal('~/.claude');
  if (name === 'PWD') return literal('.');
  if (name === 'IFS') return literal(' ');
  const text = `\${${name}}`;
  if (isKeyName(name)) return { ...from('key', name), text };
  if (/^(USER|USERNAME|LOGNAME|HOSTNAME)$/.test(name)) return { ...from('machine'), text };
  const isEvent = /^(CLAUDE_)?(TOOL_(INPUT|OUTPUT|RESPONSE|RESULT)|USER_PROMPT|TRANSCRIPT\w*)$/;
  return isEvent.test(name) ? { ...from('event'), text } : literal(text);
}

const SESSION_MEMBERS =
  /^(session_?id|conversation_id|hook_?event_?name|tool_?name|tool_use_id|cwd|model|source|version|workspace\w*|cost|permission_mode|stop_hook_active|notification_type|title|status|reason|duration\w*|agent_(id|type)|skill)$/i;

const LONGEST_CONFIG = 20_000;

/** An address or a command is often kept in a file beside the code. */
function memberOfJson(text: string, name: string): string | undefined {
  if (text.length > LONGEST_CONFIG || !/^\s*\{\s*"/.test(text)) return undefined;
  const members = asObject(parse(text));
  if (!Object.hasOwn(members, name)) return undefined;
  const member = members[name];
  return typeof member === 'string' ? member : JSON.stringify(member);
}

/** One named member of a larger whole, which may tell less than the whole does. */
export function narrowed(whole: Value, name: string): Value {
  const written = memberOfJson(whole.text, name);
  if (written !== undefined) return derived([whole], written);
  const parts = whole.origins.map((origin): Value => {
    const isTable = origin.kind === 'environment' || origin.kind === 'dotenv';
    if (isTable && /^[A-Z][A-Z\d_]+$/.test(name)) return inheritedVariable(name);
    if (origin.kind === 'dotenv' && isKeyName(name.toUpperCase())) return from('key', name);
    if (origin.kind === 'event' && SESSION_MEMBERS.test(name)) return from('session');
    return { text: UNKNOWN, origins: [origin] };
  });
  return derived(parts, parts.length === 1 ? parts[0]?.text : UNKNOWN);
}
