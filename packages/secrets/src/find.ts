import { isCredential, isOpaque, snakeCase, tokenShapes } from './signs';

/** A credential within a text. */
export interface Found {
  /** Fit to be a variable's name. */
  name: string;
  start: number;
  /** As it is written there. */
  value: string;
}

const url = /(?<![a-z\d+.-])[a-z][a-z\d+.-]{0,30}:\/\/[^\s"<>]+/gi;
const quoted = String.raw`"(?<double>(?:[^"\\]|\\.)*)"|'(?<single>[^']*)'`;
const scheme = String.raw`(?:(?:bearer|basic|token|api-?key|bot) +)`;

/** The ways to give a value a name inside a text. A look-ahead lets one pair hold another. */
const pairs = [
  // A connection string, whose values may hold spaces and `&`.
  String.raw`(?<=;\s?)(?<key>[\w ]+)=(?=(?:${quoted}|\{(?<braced>[^}]*)\}|(?<bare>[^;"']+)))`,
  // A query.
  String.raw`(?<=[?&#])(?<key>[\w.-]+)=(?=(?<bare>[^\s&#"']+))`,
  // A header, or a member of JSON.
  String.raw`(?<![\w./-])(?<key>[\w.-]+)(?:["']\s*:|:(?=[ "']|${scheme})|(?<=-\w+|authorization):)\s*(?=(?:${quoted}|${scheme}?(?<bare>[^\s"',}]+)))`,
  // An assignment, or a flag in a shell's line.
  String.raw`(?<![\w.?&#-])(?<key>[\w.-]+(?==| = )|--[\w.-]+(?= +[^-]))(?:=| = | +)(?=(?:${quoted}|${scheme}?(?<bare>[^\s;"']+)))`,
  // JSON inside a JSON string, an XML element, and a switch on Windows.
  String.raw`\\"(?<key>[\w.-]+)\\":\s*\\"(?=${scheme}?(?<bare>[^"]+?)\\")`,
  String.raw`<(?<key>[\w.-]+)>(?=(?<bare>[^<]+)</)`,
  String.raw`(?<!\S)/(?<key>\w+):(?=(?<bare>[^\s/]\S{3,}))`,
].map((source) => new RegExp(source, 'dgi'));

/** Places that hold a credential, whatever their name. */
const positions = [
  ['token', /\bbearer +([\w.~+/=-]{8,})/dgi],
  // As the drivers of MySQL, Snowflake and Oracle write an address.
  ['password', /(?:^|[\s=])[\w.-]+:(?!\/\/)(\S+)@(?:tcp\(|unix\(|[\w.-]+:\d+(?!\w))/dg],
  ['password', /(?:^|[\s=])(?!npm:|jsr:)[\w.-]+:([^\s/:@]+)@[a-z][\w.-]*\/\w/dgi],
  ['password', /jdbc:oracle:\w+:\w+\/([^\s@]+)@/dg],
  ['password', /(?:^|[\s=])\w+\/([^\s/@]+)@(?:\/\/)?[\w.-]+:\d+[/:]/dg],
  ['password', /(?:^|\s)(?:-u|--(?:proxy-)?user)[ =]["']?[a-z][\w.@-]*:([^\s"']+)/dgi],
] as const;

/** Credentials with a part that a server may repeat alone: a cookie, or the password of a login. */
const compounds = [
  [/cookie/i, /([\w.-]+)=([^;\s]{8,})/g],
  [/(auth|creds|credentials?)$/i, /^()[\w.@-]+[:/]([^/].*)/g],
] as const;

/** A value that only refers to another. */
const reference = /^\$+(\{[^}]*\}?|[A-Z_][A-Z\d_]*|\(.*)$/;

/** The credentials in a text, which may be the value of the variable or header `name`. Some may overlap. */
export function findSecrets(text: string, name = ''): Found[] {
  const parts = [...inUrls(text), ...inPairs(text), ...byPosition(text), ...byShape(text)];
  return [
    ...whole(name, text, 0),
    ...parts.map((part) => ({
      ...part,
      name: variableName(`${name}_${part.name}`).replace('URL_URL', 'URL'),
    })),
  ].filter(({ value }) => value !== '' && !reference.test(value));
}

/** The credentials in each word of a command. A flag names the word after it. */
export function findInCommand(words: readonly string[]): Found[][] {
  return words.map((word, index) => {
    const before = words[index - 1] ?? '';
    const flag = /^--?[\w.-]+$/.test(before) && !word.startsWith('--') ? before : '';
    // Here the end of a value is known, whatever it holds.
    const [lead = '', key = ''] = /^([\w.-]+)(?:=|: +)/.exec(word) ?? [];
    const isShellLine = /^-\w*c$/.test(flag);
    const [user] = /^(-u|--(proxy-)?user)$/.test(flag)
      ? (/^[a-z][\w.@-]*:(?!\/\/)/i.exec(word) ?? [])
      : [];
    return [
      // A bridge such as mcp-remote takes the name of a header, and then its value.
      ...whole(/^(-H|--headers?)$/.test(words[index - 2] ?? '') ? before : flag, word, 0),
      ...(isShellLine ? [] : whole(key, word.slice(lead.length), lead.length)),
      ...(user ? whole('password', word.slice(user.length), user.length) : []),
      ...findSecrets(word),
    ].filter(({ value }) => !reference.test(value));
  });
}

/** Replaces each credential, and of two that overlap the one that starts first. */
export function replaceFound(
  text: string,
  found: readonly Found[],
  replacement: (found: Found) => string,
): string {
  let result = '';
  let end = 0;
  for (const one of found.toSorted(
    (a, b) => a.start - b.start || b.value.length - a.value.length,
  )) {
    if (one.start < end) continue;
    result += text.slice(end, one.start) + replacement(one);
    end = one.start + one.value.length;
  }
  return result + text.slice(end);
}

export function variableName(name: string): string {
  return snakeCase(name).toUpperCase().replace(/^\d/, '_$&');
}

function whole(name: string, text: string, start: number): Found[] {
  const [prefix = ''] = new RegExp(`^${scheme}`, 'i').exec(text) ?? [];
  const value = text.slice(prefix.length);
  if (!isCredential(name, value)) return [];
  const found = { name: variableName(name), start: start + prefix.length, value };
  const parts = compounds.flatMap(([names, part]) =>
    names.test(name) ? [...value.matchAll(part)] : [],
  );
  return [
    found,
    ...parts.map(({ 0: all, 1: key = '', 2: part = '', index }) => ({
      name: variableName(`${name}_${key || 'password'}`),
      start: found.start + index + all.length - part.length,
      value: part,
    })),
  ];
}

function inUrls(text: string): Found[] {
  return [...text.matchAll(url)].flatMap(({ 0: address, index }) => {
    const found: Found[] = [];
    const add = (name: string, at: number, value: string): number =>
      found.push({ name, start: index + at, value });
    // People leave `@`, `/` and `#` unescaped in a password. Digits before a slash are a port.
    const login =
      /^(.*?:\/\/[^:/?#]*:)(?!\d+[/?#])([^@]*(?:@[^@/?]*)*)@/.exec(address) ??
      /^(.*?:\/\/)([^:/?#@]+)@/.exec(address);
    const [credentials = '', lead = '', password = ''] = login ?? [];
    const [, protocol = '', user = ''] = /^(.*?:\/\/)([^:/?#@]*)/.exec(address) ?? [];
    if (lead.endsWith(':')) add('url_password', lead.length, password);
    if (login && isOpaque(user)) add('url_token', protocol.length, user);
    if (!/^(http|ws)/i.test(protocol)) return found;
    const from = Math.max(credentials.length, protocol.length);
    for (const part of address.slice(from).matchAll(/(?<=[/=])[^/?#&=']+/g)) {
      const isCommit = /^[\da-f]{40}(\.[a-z.]+)?$/.test(part[0]) && /git/.test(address);
      const isFile = /\.(tgz|gz|zip|whl|git|json|ya?ml|[cm]?js|ts|py)\b/.test(part[0]);
      if (isOpaque(part[0]) && !isCommit && !isFile) add('url_token', from + part.index, part[0]);
    }
    return found;
  });
}

function inPairs(text: string): Found[] {
  return pairs.flatMap((pair) =>
    [...text.matchAll(pair)].flatMap(({ groups = {}, indices }) => {
      const form = ['double', 'single', 'braced', 'bare'].find((one) => groups[one]) ?? '';
      const [start] = indices?.groups?.[form] ?? [];
      return start === undefined ? [] : whole(groups.key ?? '', groups[form] ?? '', start);
    }),
  );
}

function byPosition(text: string): Found[] {
  return positions.flatMap(([name, pattern]) =>
    [...text.matchAll(pattern)].map(({ 1: value = '', indices }) => ({
      name,
      start: indices?.[1]?.[0] ?? 0,
      value,
    })),
  );
}

function byShape(text: string): Found[] {
  return [...text.matchAll(tokenShapes)].map(({ 0: value, index }) => ({
    name: 'token',
    start: index,
    value,
  }));
}
