import { BlockList, isIP } from 'node:net';

/** The proxy that the environment names for a URL. The variables are read as curl reads them. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const variable = (name: string): string => env[name] || env[name.toUpperCase()] || '';
  const proxy = variable(`${url.protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  const exemptions =
    variable('no_proxy')
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (!proxy || exemptions.some((entry) => covers(entry, url))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** An entry is `*`, a domain with its subdomains, an address or a range, with a port or without. */
function covers(entry: string, url: URL): boolean {
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port !== undefined && port !== (url.port || (url.protocol === 'https:' ? '443' : '80')))
    return false;
  if (name === '*') return true;
  const [host, pattern] = [bare(url.hostname), bare(name)];
  if (isIP(host)) return isInRange(host, pattern);
  return `.${host}`.endsWith(`.${pattern.replace(/^\*?\./, '')}`);
}

function bare(host: string): string {
  return host.replace(/[[\]]|\.$/g, '');
}

function isInRange(address: string, range: string): boolean {
  const version = isIP(address);
  const [family, width] = version === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const [, network = '', bits = width] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(network) !== version || Number(bits) > width) return false;
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(address, family);
}
