import { createHash } from 'node:crypto';

const variable = /\$\{(\w+)(?::-([^}]*))?\}/g;
/** Stands in for a variable while the URL is taken apart, since a default may hold `/`, `?` or `@`. */
const standIn = /\uE000(\d+)\uE001/g;
const parts = /^(?:([^:/?#]+:\/\/)(?:[^/?#]*@)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?/;

/** A URL without credentials, query values or fragment. A `${VARIABLE}` stays as written. */
export function normalizeEndpoint(url: string): string {
  const variables: string[] = [];
  const masked = url.trim().replace(variable, (_, name: string, fallback?: string) => {
    const suffix = fallback === undefined ? '' : `:-${normalizeEndpoint(fallback)}`;
    return `\uE000${variables.push(`\${${name}${suffix}}`) - 1}\uE001`;
  });
  // To a URL parser a backslash ends the host, just as a slash does.
  const [, scheme = '', host = '', path = '', query = ''] =
    parts.exec(masked.replaceAll('\\', '/')) ?? [];
  const segments = path.replace(/(?<!\/)\/+$/, '').split('/');
  const keys = new Set(query.split('&').map((pair) => pair.replace(/=.*/s, '')));
  keys.delete('');
  const normalized = [
    normalizeOrigin(scheme + host),
    segments.map(disguiseToken).join('/'),
    keys.size > 0 ? `?${[...keys].map(disguiseToken).sort().join('&')}` : '',
  ];
  return normalized.join('').replace(standIn, (_, index: string) => variables[Number(index)] ?? '');
}

function normalizeOrigin(origin: string): string {
  return /^https?:/i.test(origin) && URL.canParse(origin)
    ? new URL(origin).origin
    : origin.toLowerCase();
}

/** Some hosts put the key in the path. Its digest shows a change, and gives nothing away. */
function disguiseToken(segment: string): string {
  const isWords = segment.split(/[-_.]/).every((word) => /^(?:[a-z]*\d{0,4})$/i.test(word));
  if (segment.length < 20 || segment.includes('\uE000')) return segment;
  if (isWords && !/[a-z]{24}/i.test(segment)) return segment;
  return `{sha256:${createHash('sha256').update(segment).digest('hex').slice(0, 16)}}`;
}
