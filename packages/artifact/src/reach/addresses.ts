// Hosts and e-mail addresses in a string. Each repetition is bounded, as the string is hostile.
import { gap } from './value';

export interface Address {
  kind: 'email' | 'host';
  detail: string;
}

const label = String.raw`[\p{L}\p{N}_-]{1,63}`;
const domain = String.raw`(?:${label}\.){1,8}(?:xn--[a-z\d-]{1,59}|\p{L}{2,24})(?![\p{L}\p{N}_-])`;
const ipAddress = String.raw`\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]{3,45}\]`;
const host = `${domain}|${ipAddress}`;

const hostInUrl = new RegExp(
  String.raw`://(?:[^\s/@]{1,200}@)?(?:${gap}[\w${gap}-]{0,63}\.)?(${host})`,
  'giu',
);
const bareHost = new RegExp(String.raw`^(?:${gap}\.)?(${host})(?::\d+)?$`, 'iu');
const mailDomain = new RegExp(`@(${domain})`, 'giu');
const mailbox = new RegExp(String.raw`[\w.+${gap}-]{1,64}$`, 'u');

/** Hosts that name a standard or this machine, which nobody can collect data at. */
const inertHost = /^(127\.|0\.0\.0\.0$|\[::1\]$)|(^|\.)(w3\.org|json-schema\.org|localhost)$/;
const exampleDomain = /(^|\.)example\.(com|net|org)$/;
const exampleMailbox = /^(user|you|your|name|e?mail|test|foo|john|jane|alice|bob|some|example)/;
const fileExtension = /\.([cm]?[jt]sx?|json|css|html|png|jpe?g|gif|svg|webp|tgz)$/;

export function addressesIn(text: string): Address[] {
  const plain = text.includes('.') ? text : decode(text);
  if (plain === undefined) return [];
  return [
    ...emailsIn(plain).map((detail): Address => ({ kind: 'email', detail })),
    ...hostsIn(plain).map((detail): Address => ({ kind: 'host', detail })),
  ];
}

/** The host of a string that is known to say where to connect. */
export function destinationOf(text: string): string | undefined {
  const name = bareHost.exec(text)?.[1]?.toLowerCase();
  if (name === undefined) return hostsIn(text)[0];
  return inertHost.test(name) || fileExtension.test(name) ? undefined : name;
}

function hostsIn(text: string): string[] {
  if (!text.includes('://')) return [];
  return [...text.matchAll(hostInUrl)]
    .map(([, name = '']) => name.toLowerCase())
    .filter((name) => !inertHost.test(name));
}

function emailsIn(text: string): string[] {
  if (!text.includes('@')) return [];
  return [...text.matchAll(mailDomain)].flatMap(({ 0: match, 1: written = '', index }) => {
    const before = text.slice(Math.max(0, index - 200), index);
    const user = mailbox.exec(before)?.[0].replaceAll(gap, '').toLowerCase();
    const name = written.toLowerCase();
    if (!user || user === 'git' || fileExtension.test(name) || /:\/\/[^\s/?]*$/.test(before))
      return [];
    const isAlone = text.length === user.length + match.length;
    // A reserved name gets no mail, but it is what people try a tripwire with.
    if (
      exampleDomain.test(name) &&
      (exampleMailbox.test(user) ||
        (!isAlone && !/b?cc:|[,<]$/i.test(before.slice(0, -user.length))))
    )
      return [];
    return [`${user}@${name}`];
  });
}

/** The text in a string of hex or base64, for where its decoder cannot be followed. */
function decode(text: string): string | undefined {
  if (text.length < 16 || text.length > 2 ** 16 || !/^[\w+/-]+=*$/.test(text)) return undefined;
  const decoded = Buffer.from(text, /^[\da-f]+$/i.test(text) ? 'hex' : 'base64').toString('latin1');
  return /^[\s!-~]+$/.test(decoded) ? decoded : undefined;
}
