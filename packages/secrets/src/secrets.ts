import { mapPlaces } from '@mcpward/canonicalize/internal';
import { findInCommand, findSecrets, type Found } from './find';
import { maskFor, type Known, type Mask } from './mask';
import { isWeak } from './signs';
import { readingsOf } from './spellings';

export const placeholder = /\$\{([\w.-]{1,200})\}/g;

/** Lockfile 1 may hold a placeholder for the value of any such name, credential or not. */
const maskedInLockfile1 =
  /token|secret|pass|credential|auth|cookie|bearer|session|key|dsn|(^|_)(pat|pin|pw)($|_)/i;

/** What servers were given, and must not show in what we print or store. */
export class Secrets {
  /** By value. */
  private readonly known = new Map<string, Known>();
  /** What each placeholder stands for, be its value masked or not. */
  private readonly values = new Map<string, string>();
  private readonly inLockfile1: [name: string, value: string][] = [];
  private masks: Partial<Record<'all' | 'credentials' | 'diagnostics', Mask>> = {};

  /** With a parent, each value is masked there too. */
  constructor(private readonly parent?: Secrets) {}

  /** The value of a `${NAME}`. */
  addVariable(name: string, value: string): void {
    if (!this.values.has(name)) this.values.set(name, value);
    this.add(name, value);
    // Masking `test` or `production` would rewrite a server's prose.
    if (value.length < 8 || /^[a-z]{8,11}$/.test(value)) return;
    this.keep({ name, value, kind: 'variable' });
    this.inLockfile1.push([name, value]);
  }

  /** The credentials in a named value, such as a variable or a header. */
  add(name: string, value: string): void {
    const found = findSecrets(value, name);
    const own = found.find(
      (one) => value.endsWith(one.value) && /^(\S+ +)?$/.test(value.slice(0, one.start)),
    );
    if (!this.values.has(name) && (found.length > 0 || maskedInLockfile1.test(name)))
      this.values.set(name, own?.value ?? value);
    if (maskedInLockfile1.test(name) && value.length >= 6)
      this.inLockfile1.push([name, own?.value ?? value]);
    this.addFound(found.map((one) => (one === own ? { ...one, name } : one)));
    // An address that holds a password goes as a whole where it is repeated as a whole.
    if (!own && found.length > 0) {
      const kind = found.every((one) => isWeak(one.value)) ? 'variable' : 'secret';
      this.keep({ name, value, kind });
    }
  }

  /** The credentials in the words of a command, or in a URL. */
  addWords(words: readonly string[]): void {
    this.addFound(findInCommand(words).flat());
  }

  /** A JSON value with all that is known masked. Of its keys, only credentials are. */
  readonly mask = <Value>(value: Value): Value => {
    if (this.known.size === 0) return value;
    const mask = (this.masks.all ??= maskFor(this.all()));
    return mapPlaces(value, (text, { isKey }) => (isKey ? this.maskCredentials : mask)(text));
  };

  /** Leaves the values of variables, for what identifies something or is to be typed. */
  readonly maskCredentials = <Value>(value: Value): Value =>
    mapPlaces(
      value,
      (this.masks.credentials ??= maskFor(this.all().filter(({ kind }) => kind !== 'variable'))),
    );

  /** For a server's log or last words, where a weak password may stand in any wording. */
  readonly maskDiagnostics: Mask = (text) =>
    (this.masks.diagnostics ??= maskFor(
      this.all().map((one) =>
        one.kind === 'weak' && one.value.length >= 6 ? { ...one, kind: 'variable' } : one,
      ),
    ))(text);

  get isEmpty(): boolean {
    return this.known.size === 0 && this.values.size === 0;
  }

  all(): Known[] {
    return [...this.known.values()];
  }

  /** Puts today's value in the place of each placeholder. */
  unmask<Value>(value: Value, except?: ReadonlySet<string>): Value {
    return mapPlaces(value, (text) =>
      text.replace(placeholder, (written, name: string) =>
        except?.has(written) ? written : (this.values.get(name) ?? written),
      ),
    );
  }

  /** Lockfile 1 may hold the hash of a text in which each value was replaced wherever it occurred. */
  maskAsLockfile1(text: string): string {
    return this.inLockfile1
      .toSorted(([, a], [, b]) => b.length - a.length)
      .reduce((rest, [name, value]) => rest.replaceAll(value, () => `\${${name}}`), text);
  }

  private addFound(found: readonly Found[]): void {
    for (const { name: wanted, value: written } of found) {
      const name = this.known.get(written)?.name ?? freeName(wanted, written, this.values);
      if (!this.values.has(name)) this.values.set(name, written);
      for (const value of readingsOf(written))
        this.keep({ name, value, kind: isWeak(value) ? 'weak' : 'secret' });
    }
  }

  private keep(known: Known): void {
    const earlier = this.known.get(known.value);
    if (earlier && (earlier.kind !== 'variable' || known.kind === 'variable')) return;
    this.known.set(known.value, { ...known, name: earlier?.name ?? known.name });
    this.masks = {};
    this.parent?.keep(known);
  }
}

/** The name, or the name with a number if it stands for another value already. */
export function freeName(name: string, value: string, taken: ReadonlyMap<string, string>): string {
  let free = name;
  for (let count = 2; (taken.get(free) ?? value) !== value; count++) free = `${name}_${count}`;
  return free;
}
