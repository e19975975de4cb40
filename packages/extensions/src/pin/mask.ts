import { createHash } from 'node:crypto';
import { isObject } from '@mcpward/model';
import {
  findInCommand,
  findSecrets,
  isOpaque,
  replaceFound,
  tokenShapes,
  type Found,
} from '@mcpward/secrets/internal';

/** The folders of this machine that a pin must not name. */
export interface Folders {
  project?: string;
  home?: string;
}

/** Searching a text for secrets takes quadratic time at worst, so a longer one is searched in pieces. */
const piece = /[^\n]{1,2000}(?=\s|$)|[^\n]{1,2000}/g;
const mayHoldSecret =
  /token|secret|pass|pwd|key|auth|bearer|cookie|credential|:\/\/[^\s/]*@|webhook|hooks\./i;
const namedValues = /^(?:env|environment|(?:http_)?headers)$/i;
const secretKey =
  /(?:token|secret|password|passphrase|key|auth|authorization|credentials?|cookie)$/i;
const userFolder =
  /(?<=(?<![\w.~-])(?:\/home|\/Users|[A-Z]:[\\/]{1,2}Users)[\\/]{1,2})(?!(?:Shared|Public|linuxbrew)\b)[A-Za-z][\w.-]{0,31}(?![\w.-])/g;

/**
 * Takes secrets and machine paths out of what is pinned. A mask has a fingerprint, so that nothing can
 * change behind it, unless the value is a password that could be guessed from one.
 */
export class Masker {
  /** What has been masked in settings, and the mask of each. */
  readonly secrets = new Map<string, string>();
  private readonly folders: [RegExp, string][];

  constructor(folders: Folders = {}) {
    // Under a usual home only the user's name is masked, so that a committed file reads the same everywhere.
    this.folders = Object.entries<string | undefined>({ ...folders }).flatMap(([name, path]) =>
      path === undefined || path.search(userFolder) >= 0 || !/^\/root\b|[\\/].+[\\/]./.test(path)
        ? []
        : [
            [
              new RegExp(`(?<![\\w.-])${path.replace(/[^\w/]/g, '\\$&')}(?![\\w.-])`, 'g'),
              `/<${name}>`,
            ],
          ],
    );
  }

  /** Prose is full of examples, so only what looks real is masked. */
  prose(text: string): string {
    const withoutTokens = text.replace(tokenShapes, (token) => maskOf(token));
    return withoutTokens
      .replace(piece, (line) =>
        mayHoldSecret.test(line) ? replace(line, findSecrets(line).filter(looksReal)) : line,
      )
      .replace(userFolder, (name) => `<user:${fingerprintOf(name).slice(0, 8)}>`);
  }

  /** Parsed settings. */
  data(value: unknown, key = '', parent = ''): unknown {
    if (typeof value === 'string')
      return this.setting(value, namedValues.test(parent) || secretKey.test(key) ? key : '');
    if (isObject(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([name, member]) => [
          this.key(name, value),
          this.data(member, name, key),
        ]),
      );
    }
    if (!Array.isArray(value)) return value;
    if (!/^(?:args|command|notify)$/.test(key))
      return value.map((item) => this.data(item, key, parent));
    const words = value.map((word) =>
      typeof word === 'string' && word.length <= 2000 ? word : '',
    );
    return findInCommand(words).map((found, index) =>
      words[index] ? this.path(this.remember(words[index], found)) : this.data(value[index]),
    );
  }

  path(text: string): string {
    return this.folders
      .reduce((rest, [path, mask]) => rest.replace(path, mask), text)
      .replace(userFolder, '<user>');
  }

  private setting(text: string, name: string): string {
    // These name a program.
    const own = /askpass/i.test(name) ? '' : name;
    const withoutKeys = text.includes('\n')
      ? text.replace(tokenShapes, (token) => maskOf(token))
      : text;
    return this.path(
      withoutKeys.replace(piece, (line) => this.remember(line, findSecrets(line, own))),
    );
  }

  /** A key may be a path. Two that would be masked alike are told apart. */
  private key(name: string, object: object): string {
    const masked = this.path(name.replace(tokenShapes, (token) => maskOf(token)));
    const clashes =
      masked !== name &&
      Object.keys(object).some((other) => other !== name && this.path(other) === masked);
    return clashes ? `${masked} <${fingerprintOf(name)}>` : masked;
  }

  private remember(text: string, found: readonly Found[]): string {
    return replace(text, found, (value, mask) => this.secrets.set(value, mask));
  }
}

function replace(
  text: string,
  found: readonly Found[],
  onMask?: (value: string, mask: string) => void,
): string {
  const written = found
    // The end of a permission rule is no part of a secret in it.
    .map((one) => (one.start > 0 ? { ...one, value: one.value.replace(/(?::?\*)?\)$/, '') } : one))
    .filter(({ value }) => value !== '' && !/\$[({]|`|^\*$|^<secret/.test(value));
  return replaceFound(text, written, ({ value }) => {
    const mask = maskOf(value, value === text);
    onMask?.(value, mask);
    return mask;
  });
}

function looksReal({ name, value }: Found): boolean {
  return (
    name.endsWith('URL_PASSWORD') ||
    (/^[^\s<>()[\]{}]{8,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value))
  );
}

/** Inside a longer text, a shell may act on more of its characters. */
function maskOf(value: string, isWhole = false): string {
  const active = isWhole ? /[\s/]/ : /[\s/$|&;<>()*]/;
  const isGuessable = value.length < 24 && !isOpaque(value) && !active.test(value);
  return isGuessable ? '<secret>' : `<secret:${fingerprintOf(value)}>`;
}

function fingerprintOf(value: string): string {
  return createHash('sha256').update(`mcpward ${value}`).digest('hex').slice(0, 24);
}
