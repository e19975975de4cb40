/** Anything shorter is a word like `mcp` rather than a secret. */
const shortestSecret = 12;
/** Some load balancers set a new cookie with every response, and a guard may stay for days. */
const mostRemembered = 256;
/** A server must not hide a sentence of its contract from us by also setting it as a cookie. */
const words = /\s|(?:[a-z]{2,20}[_.+~/-]){4}|(?:[A-Z]{2,20}[_.+~/-]){4}|(?:[A-Z][a-z]{2,20}){4}/;
/** It may hold the session, and has to go back as it came. */
const cursor = /("nextCursor": ?"[^"]*")/;

/** Keeps the credentials of one connection out of what the server is seen to say. */
export class Concealer {
  /** The caller never learns a token or a cookie, and so cannot mask one that the server repeats. */
  private readonly tokens = new Set<string>();
  private readonly cookies = new Set<string>();
  /** These may be ordinary words too, and a contract must stay as it was sent. */
  private readonly plainCookies = new Set<string>();
  private readonly given: string[];

  /** `parts` are those of the request that may hold a secret: its path, query and headers. */
  constructor(parts: readonly string[]) {
    this.given = parts.flatMap((part) => part.split(/[\s/?&=;]/));
  }

  addToken(token: string): void {
    remember(this.tokens, token);
  }

  addCookie(name: string, value: string): void {
    const isNamedSecret = /sess|sid\b|token|auth|jwt|secret/i.test(name);
    const looksRandom = value.match(/[a-z\d]{8,}/gi)?.some((run) => /\d/.test(run));
    const isSecret = (isNamedSecret || looksRandom) && !words.test(value);
    remember(isSecret ? this.cookies : this.plainCookies, value.replace(/^"(.*)"$/, '$1'));
  }

  inMessage(text: string): string {
    const withoutTokens = masked(text, [...this.tokens]);
    if (this.cookies.size === 0) return withoutTokens;
    return withoutTokens
      .split(cursor)
      .map((part, index) => (index % 2 === 1 ? part : masked(part, [...this.cookies])))
      .join('');
  }

  /** Refusals are shown to people, and often quote the path or the credentials that were sent. */
  inRefusal(text: string): string {
    return masked(this.inMessage(text), [...this.plainCookies, ...this.given]);
  }
}

function remember(secrets: Set<string>, secret: string): void {
  for (const spelling of [secret, encodeURIComponent(secret), secret.replaceAll('/', '\\/')]) {
    secrets.delete(spelling);
    secrets.add(spelling);
  }
  for (const oldest of [...secrets].slice(0, -mostRemembered)) secrets.delete(oldest);
}

/** The longest go first, so that one which holds another leaves no part behind. */
function masked(text: string, secrets: readonly string[]): string {
  return secrets
    .filter((secret) => secret.length >= shortestSecret)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}
