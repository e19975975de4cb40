import type { CookieJar } from 'tough-cookie';

/** What RFC 6265 asks a client to keep of one site. */
const mostCookies = 50;
const longestCookie = 4096;

/**
 * The cookies of one connection, which never leaves its origin. Two connections share none, since a
 * cookie may be what tells their sessions apart.
 */
export class Cookies {
  private jar: CookieJar | undefined;

  /** `onCookie` is told of each one that is set, so that it can be kept out of what is shown. */
  constructor(private readonly onCookie: (name: string, value: string) => void) {}

  async keep(url: URL, headers: readonly string[] = []): Promise<void> {
    if (headers.length === 0) return;
    const { Cookie, CookieJar } = await import('tough-cookie');
    const jar = (this.jar ??= new CookieJar(undefined, { rejectPublicSuffixes: false }));
    for (const header of headers.filter(({ length }) => length <= longestCookie)) {
      const cookie = Cookie.parse(header);
      if (!cookie) continue;
      this.onCookie(cookie.key, cookie.value);
      // It is for this origin, whichever domain and path a server behind a gateway takes for its own.
      cookie.domain = null;
      cookie.path ??= '/';
      jar.setCookieSync(cookie, url.href, { ignoreError: true });
    }
    for (const { domain, path, key } of (await jar.store.getAllCookies()).slice(0, -mostCookies))
      await jar.store.removeCookie(domain, path, key);
  }

  /** Adds them to the headers of a request. One that the server has set replaces a given one of its name. */
  addTo(url: URL, headers: Record<string, string>): Record<string, string> {
    const kept = this.jar?.getCookiesSync(url.href) ?? [];
    if (kept.length === 0) return headers;
    const name = Object.keys(headers).find((one) => /^cookie$/i.test(one)) ?? 'cookie';
    const given = (headers[name]?.split(/;\s*/) ?? []).filter(
      (pair) => pair && !kept.some(({ key }) => pair.startsWith(`${key}=`)),
    );
    return { ...headers, [name]: [...given, ...kept.map((one) => one.cookieString())].join('; ') };
  }
}
