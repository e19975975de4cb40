/** Whether two spellings that a manifest allows, such as `github:a/b` and `git@github.com:a/b.git`, name one repository. */
export function isSameRepository(a = '', b = ''): boolean {
  return placeOf(a) === placeOf(b);
}

const shorthands = new Map([
  ['github', 'github.com'],
  ['gitlab', 'gitlab.com'],
  ['bitbucket', 'bitbucket.org'],
]);

function placeOf(written: string): string {
  const [, site = 'github', path] = /^(?:(\w+):)?([\w-]+\/[\w.-]+)(?:#.*)?$/.exec(written) ?? [];
  const host = path && shorthands.get(site);
  const address = host
    ? `https://${host}/${path}`
    : written
        .replace(/^(?:(?:git\+)?ssh:\/\/)?[\w.-]+@([\w.-]+):(?!\d+\/)/, '$1/')
        .replace(/^(?:(?:git\+)?(?:https?|ssh|git):\/\/)?/, 'https://');
  if (!URL.canParse(address)) return written;
  const url = new URL(address);
  const place = `${url.host.replace(/^www\./, '')}${url.pathname.replace(/(?:\.git)?\/?$/, '')}`;
  // These hosts ignore case. Another may not.
  return [...shorthands.values()].includes(place.split('/')[0] ?? '') ? place.toLowerCase() : place;
}
