import { hashText } from '@mcpward/canonicalize/internal';
import { groupBy, type Contract, type MaskedValue } from '@mcpward/model';
import { eachPlace } from './places';
import { maskFor, type Known, type Mask } from './mask';
import { placeholder, type Secrets } from './secrets';

/** How a pinned placeholder is shown once the server writes that very placeholder in the value's place. */
export const swapped = /\$\{the value of ([\w.-]+)\}/g;

/**
 * What a pin's placeholders stand for today. A text that held a variable's value may have repeated it,
 * and now holds today's value. Or it held those words by chance, and still does. Either is no change.
 */
export class Variations {
  /** Masks the old value of a variable as well as today's. */
  readonly maskBoth: Mask;
  /** Both values of each plain variable that has changed, if the server still has the old one. */
  private readonly known: Known[] = [];
  /** The names that the server writes as placeholders more often than it did. */
  private readonly literal = new Set<string>();

  constructor(
    pinned: ReadonlyMap<string, MaskedValue>,
    { sent, secrets }: { sent: Contract; secrets: Secrets },
  ) {
    const json = pinned.size > 0 ? JSON.stringify(sent) : '';
    for (const [name, { inClear, literal = 0, length, digest }] of pinned) {
      if (!inClear && timesIn(json, name) > literal) this.literal.add(name);
      const today = secrets.unmask(`\${${name}}`);
      if (!length || hashText(today) === digest) continue;
      const before = wordsIn(sent, length).find((words) => hashText(words) === digest);
      if (before === undefined) continue;
      for (const value of new Set([before, today].filter(Boolean)))
        this.known.push({ name, value, kind: 'variable' });
    }
    this.maskBoth = maskFor(this.known);
  }

  get isEmpty(): boolean {
    return this.known.length === 0 && this.literal.size === 0;
  }

  /** A pinned text, with each variable in it as the live text in the same place has it. */
  follow(pinned: string, liveText: () => string): string {
    if (this.maskBoth(pinned) === pinned && !pinned.includes('${')) return pinned;
    const live = liveText();
    const found: { name: string; text: string }[] = [];
    maskFor(this.known, (name, text) => found.push({ name, text }))(live);
    const byName = groupBy(found, ({ name }) => name);
    // The pin has a value in the clear where it is one of the server's own words.
    const open = maskFor(this.known.filter(({ name }) => byName.has(name)));
    return open(this.markSwaps(pinned, live)).replace(
      placeholder,
      (written, name: string) => byName.get(name)?.shift()?.text ?? written,
    );
  }

  /** A pinned text that differs from the live one, if that has a placeholder where a value stood. */
  markSwaps(pinned: string, live: string): string {
    return pinned.replace(placeholder, (written, name: string) =>
      this.literal.has(name) && live.includes(written) ? `\${the value of ${name}}` : written,
    );
  }
}

/** Enough to know a value again in a text, which does not hold the value itself. */
export function fingerprint(value: string): Pick<MaskedValue, 'length' | 'digest'> {
  return { length: value.length, digest: hashText(value) };
}

export function timesIn(text: string, name: string): number {
  return text.split(`\${${name}}`).length - 1;
}

/** Each run of whole words that has this length. */
function wordsIn(contract: Contract, length: number): string[] {
  const runs = new Set<string>();
  const run = new RegExp(`(?:(?<!\\w)|(?!\\w))(?=(.{${length}})(?:(?<!\\w)|(?!\\w)))`, 'gs');
  eachPlace(contract, (text) => {
    for (const [, words = ''] of text.matchAll(run)) runs.add(words);
  });
  return [...runs];
}
