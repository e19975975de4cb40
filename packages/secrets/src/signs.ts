// What gives a secret away: its name, or its shape.

const credentialWord =
  /(token|secret|passw(or)?d|pass(phrase|code)|(?<!by|com|over|sur|multi)pass|(api|access|secret|private|master|app|auth|license)key)$|^(salt|mnemonic|pw|pwd|pat|pin|key|credentials?|creds|auth|authorization|cookies?|bearer|session|sessionid|sid|sig|signature|jwt|dsn)$|^(api)?(key|secret|password)s$/;

/** A last word that makes a name tell of a credential, and not hold one. */
const aboutOne =
  /^(file|path|dir|sock|socket|ur[il]|endpoint|host|port|domain|type|mode|method|scheme|provider|name|user|username|email|env|var|enabled|required|limit|length|ttl|timeout|expiry|scopes?|issuer|audience|region|prefix|format|algorithm|class|desktop|address|store|stdin)$/;

const harmless =
  /^(no|use|skip|disable|enable|require|max)_|(sort|project|partition|primary|foreign|cache|public|space|idempotency)_key$|(client|tenant|user)_id$|^xdg_/;

/** `apiKey`, `--api-key` and `API_KEY` all give `api_key`. */
export function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .join('_');
}

/** Whether a value is a credential, going by the name that it is given under. */
export function isCredential(name: string, value: string): boolean {
  const plain = snakeCase(name);
  const words = plain.split('_');
  if (!words.some((word) => credentialWord.test(word.replace(/\d+$/, '')))) return false;
  if (harmless.test(plain) || aboutOne.test(words.at(-1) ?? '')) return false;
  if (/^(true|false|yes|no|on|off|none|null|[01]?)$/i.test(value)) return false;
  if (/(auth|session)$/.test(plain) && (isWeak(value) || /^oauth\d$/i.test(value))) return false;
  return plain.includes('pass') || !isPath(value);
}

function isPath(value: string): boolean {
  return /^(~?\/|\.\.?\/|[A-Z]:\\)[\w .@/\\-]*$/.test(value) && !isOpaque(value.slice(1));
}

/** A value that any text may hold by chance, such as `postgres` or `1234`. */
export function isWeak(value: string): boolean {
  return (
    value.length < 6 ||
    /^([A-Z]?[a-z]{1,13}|[A-Z]{1,11})$/.test(value) ||
    (value.length <= 11 && /^[a-z]+([ _-][a-z]+)+$/.test(value))
  );
}

/** Made by a machine: long, and no run of words and small numbers. */
export function isOpaque(value: string): boolean {
  if (value.length < 16 || !/^[\w.~+=-]+$/.test(value)) return false;
  const isWords = value
    .split(/[-_.]/)
    .every((word) => /^(v\d+)?[a-z]{0,23}\d{0,4}$|^20\d{6}$/i.test(word));
  return !isWords;
}

/** The tokens of well-known issuers, which are secret under any name. */
export const tokenShapes = new RegExp(
  `(?<![A-Za-z\\d])(?:${[
    /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}|gl(?:pat|dt|rt|ptt)-[\w-]{16,}/,
    /sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}|[sr]k_(?:live|test)_\w{12,}|whsec_\w{20,}/,
    /xox[a-z]-[\w-]{10,}|xapp-\d-[\w-]{10,}/,
    /A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/,
    /(?:npm|hf|gsk|ntn|sbp|shpat|lin_api|dop_v1|sntry[su])_[A-Za-z\d]{28,}|pypi-AgE[\w-]{30,}/,
    /SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,2000}\.eyJ[\w-]{4,}\.[\w-]*/,
    /-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]+-----END [A-Z ]*PRIVATE KEY-----/,
  ]
    .map(({ source }) => source)
    .join('|')})`,
  'g',
);
