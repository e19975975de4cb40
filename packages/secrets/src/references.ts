import { findInCommand, findSecrets, replaceFound, variableName, type Found } from './find';
import { freeName } from './secrets';

/** Rewrites what starts a server, with a `${NAME}` in the place of each credential that is written out. */
export class References {
  /** What each new variable must be set to. */
  readonly values = new Map<string, string>();

  /** `taken` are names that mean something else already. */
  constructor(private readonly taken: readonly string[] = []) {}

  /** A variable that holds a credential is passed on whole, under its own name. */
  inVariable(name: string, value: string): string {
    const found = findSecrets(value, name).filter(isWrittenOut);
    if (found.length === 0 || value.includes('${')) return this.replace(value, found);
    const own = /^[A-Za-z_]\w*$/.test(name) ? name : variableName(name);
    this.values.set(own, value);
    return `\${${own}}`;
  }

  inHeader(name: string, value: string): string {
    return this.replace(value, findSecrets(value, name));
  }

  /** The words of a command, or a URL. */
  inWords(words: readonly string[]): string[] {
    return findInCommand(words).map((found, index) => this.replace(words[index] ?? '', found));
  }

  private replace(text: string, found: readonly Found[]): string {
    return replaceFound(text, found.filter(isWrittenOut), ({ name, value }) => {
      const others = this.taken.map((other) => [other, ''] as const);
      const free = freeName(name, value, new Map([...others, ...this.values]));
      this.values.set(free, value);
      return `\${${free}}`;
    });
  }
}

function isWrittenOut({ value }: Found): boolean {
  return !value.includes('${');
}

/** A server can choose a message, and the search takes quadratic time at worst. */
const longestSearched = 4096;

/** For a text that may quote a credential which nobody has named to us, such as an error in a config. */
export function withoutCredentials(text: string): string {
  const found = findSecrets(text.slice(0, longestSearched)).filter(
    (one) =>
      isWrittenOut(one) &&
      (/^URL_/.test(one.name) || /^(?=.*[A-Za-z\d]{4})(?![A-Za-z][a-z_.]*$)/.test(one.value)),
  );
  return replaceFound(text, found, () => '***');
}
