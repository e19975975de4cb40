import { McpwardError } from '@mcpward/model';

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1])$/.test(hostname);
}

/**
 * Reads an address that `source` gave, or the user if there is none. Only what is itself on this
 * machine may point to it, so that a remote server cannot aim a request at a local port.
 */
export function safeAddress(address: unknown, what: string, source?: URL): URL {
  const refuse = (fault: string, remedy: string): never => {
    throw new McpwardError(`${what} ${fault}.`, { remedy: `Nothing was sent there. ${remedy}` });
  };
  const url = typeof address === 'string' && URL.canParse(address) ? new URL(address) : undefined;
  const isLocal = url !== undefined && isLoopback(url);
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isLocal))
    return refuse('is not an https URL', 'Plain http is accepted only on this machine.');
  if (url.username || url.password || !/^([\w.-]+|\[[\da-f:]+])$/.test(url.hostname))
    return refuse('has no plain host name', 'Such an address is made to mislead.');
  if (isLocal && source && !isLoopback(source))
    return refuse('is on this machine', `${source.origin} is not, and may not point to it.`);
  return url;
}

/** The same address with no character that a terminal, or a program that opens it, could take for its own. */
export function inertAddress({ origin, pathname, search }: URL): string {
  const escape = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return origin + (pathname + search).replace(/[^\w.~/?&=%+-]/g, escape);
}

/** Many servers write an issuer with a final slash in one place and without in another. */
export function isSameIssuer(one: string, other: string): boolean {
  return one.replace(/\/$/, '') === other.replace(/\/$/, '');
}
