import { mapPlaces, type Place } from '@mcpward/canonicalize/internal';
import {
  asArray,
  asObject,
  pinnedLists,
  McpwardError,
  nameOf,
  type Contract,
  type MaskedValue,
} from '@mcpward/model';
import { eachPlace, placeOf } from './places';
import { maskFor, type Known, type Mask } from './mask';
import { placeholder, type Secrets } from './secrets';
import { isOpaque } from './signs';
import { fingerprint, swapped, timesIn, Variations } from './variations';

/** The forms of one contract, as a server that was given these secrets sent it. */
export class MaskedContract {
  /** For rules. Only what cannot be read as words is masked, so that no text is hidden from the scanner. */
  readonly checked: Contract;
  /** To be stored, compared and shown. */
  readonly stored: Contract;
  /** To be pinned with `stored`: what its placeholders stood for. */
  readonly values: Map<string, MaskedValue> | undefined;
  readonly maskProse: Mask;
  private readonly maskExact: Mask;
  private readonly maskSecrets: Mask;
  private index: Index | undefined;

  constructor(
    readonly sent: Contract,
    readonly secrets: Secrets,
  ) {
    const known = secrets.all();
    const ownWords = wordsOf(sent, known);
    const masked = known.filter((one) => !ownWords.has(one));
    this.maskSecrets = maskFor(known.filter(({ kind }) => kind === 'secret'));
    this.maskProse = maskFor(masked);
    this.maskExact = maskFor(masked.filter((one) => !isPlainVariable(one)));
    this.checked = known.length > 0 ? mapPlaces(sent, maskFor(known.filter(isUnreadable))) : sent;
    this.stored = known.length > 0 ? mapPlaces(sent, this.mask) : sent;
    this.values = this.valuesOf(known, ownWords);
  }

  /**
   * A pinned contract as it would be stored here and now. Another machine's variables, or another
   * release's rules, mask other words, and that is no change by the server.
   */
  restate(pinned: Contract, variations = new Variations(new Map(), this)): Contract {
    // With no variable or secret, here or in the pin, there is nothing to mask or to unmask.
    if (this.secrets.isEmpty && variations.isEmpty) return pinned;
    return mapPlaces(pinned, (text, place) => {
      const today =
        place.role === 'exact'
          ? variations.markSwaps(text, this.original(text))
          : variations.follow(text, () => this.indexed().byPlace.get(placeOf(pinned, place)) ?? '');
      return this.mask(this.original(today), place);
    });
  }

  /** A restated pin for a client, with the real value of each variable. */
  serve(pinned: Contract): Contract {
    return mapPlaces(pinned, (text, { role, path }) => {
      if (!text.includes('${')) return text;
      const original = this.original(text.replace(swapped, '$${$1}'));
      // A view may need a key to work. The guard screens it as it does any result.
      if (role === 'exact' || role === 'code') return original;
      if (role === 'prose') return this.secrets.maskCredentials(original);
      const masked = this.maskSecrets(original);
      // A client would send the placeholder back. Without it, the server applies its own default.
      return masked !== original && path.at(-1) === 'default' ? undefined : masked;
    });
  }

  /** What the server sent for a stored text. */
  original(text: string): string {
    if (!text.includes('${')) return text;
    const { byStored, byUnmasked, ownPlaceholders } = this.indexed();
    return (
      byStored.get(text) ??
      byUnmasked.get(this.secrets.unmask(text)) ??
      this.secrets.unmask(text, ownPlaceholders)
    );
  }

  /** Refuses a secret that can be neither stored nor replaced, unless the pin has it in that form already. */
  requireMaskable(pinned: Contract = {}): void {
    if (this.stored === this.sent) return;
    const accepted = new Set<string>();
    eachPlace(this.restate(pinned), (text, { role }) => role === 'exact' && accepted.add(text));
    eachPlace(this.sent, (text, place) => {
      if (place.role !== 'exact' || this.maskSecrets(text) === text) return;
      const masked = this.mask(text, place);
      if (accepted.has(masked)) return;
      const [name = 'a variable'] = masked.match(placeholder) ?? [];
      throw new McpwardError(
        `The secret ${name} is in ${this.maskSecrets(describe(this.sent, place))}, where it cannot be masked.`,
        {
          remedy:
            'A name, a key, a URI or a value that validates must be pinned as it is. Have the server keep the secret out of it.',
        },
      );
    });
  }

  private readonly mask = (text: string, { role, isKey }: Place): string => {
    if (isKey) return this.maskSecrets(text);
    // A view is pinned by digest, which must not depend on the plain words that a machine's variables hold.
    return role === 'exact' || role === 'code' ? this.maskExact(text) : this.maskProse(text);
  };

  private valuesOf(known: readonly Known[], ownWords: Set<Known>): MaskedContract['values'] {
    if (this.stored === this.sent && ownWords.size === 0) return undefined;
    const [sent, stored] = [JSON.stringify(this.sent), JSON.stringify(this.stored)];
    const values = new Map<string, MaskedValue>();
    for (const name of new Set(known.map((one) => one.name))) {
      const plain = known.find((one) => one.name === name && isPlainVariable(one));
      const literal = timesIn(sent, name);
      const isMasked = timesIn(stored, name) > literal;
      if (!isMasked && !(plain && ownWords.has(plain))) continue;
      values.set(name, {
        ...(!isMasked && { inClear: true }),
        ...(literal > 0 && { literal }),
        ...(plain && fingerprint(plain.value)),
      });
    }
    return values.size > 0 ? values : undefined;
  }

  private indexed(): Index {
    if (this.index) return this.index;
    const index = (this.index = new Index());
    eachPlace(this.sent, (text, place) => {
      const masked = this.mask(text, place);
      if (place.role !== 'exact') index.byPlace.set(placeOf(this.sent, place), text);
      if (masked.includes('${')) index.byStored.set(masked, text);
      index.byUnmasked.set(this.secrets.unmask(text), text);
      for (const written of text.match(placeholder) ?? []) index.ownPlaceholders.add(written);
    });
    return index;
  }
}

/** The texts that a server sent. */
class Index {
  readonly byPlace = new Map<string, string>();
  readonly byStored = new Map<string, string>();
  /** By their form with no placeholder left. */
  readonly byUnmasked = new Map<string, string>();
  /** A server may well write `${NAME}` itself. */
  readonly ownPlaceholders = new Set<string>();
}

/** Words, a tag, an address or odd characters could be an order to a model, under any name and in base64 too. */
function isUnreadable({ kind, value }: Known): boolean {
  const readable = /[a-z]{2}\s[a-z]|(?:[a-z]{2}[_.-][a-z]+){3}|<\w+>|:\/\/|[^\n\r -~]/i;
  const isEncodedText = /^[ -~\n]* [ -~\n]*$/.test(
    Buffer.from(value.slice(0, 1024), 'base64').toString(),
  );
  return kind === 'secret' && !readable.test(value) && !isEncodedText;
}

/** Such as `us-east-1`, and unlike a path, a URL, a connection string or an id, which are one machine's. */
function isPlainVariable({ kind, value }: Known): boolean {
  return kind === 'variable' && !/[/\\=]|:.*[@ "]/.test(value) && !isOpaque(value);
}

/** The values of variables that are also the server's own words: an address among an enum's choices, or a plain one in a name or a constraint. */
function wordsOf(contract: Contract, known: readonly Known[]): Set<Known> {
  const variables = known.filter(({ kind }) => kind === 'variable');
  const words = new Set<Known>();
  if (variables.length === 0) return words;
  eachPlace(contract, (text, { role, path }) => {
    if (role !== 'exact') return;
    for (const one of variables.filter(({ value }) => text.includes(value))) {
      const isAddress = text === one.value && /^https?:[^@]+$/.test(text);
      if (isPlainVariable(one) || (isAddress && isAmongChoices(contract, path))) words.add(one);
    }
  });
  return words;
}

function isAmongChoices(contract: Contract, path: Place['path']): boolean {
  const list = path
    .slice(0, -1)
    .reduce<unknown>((node, key) => Reflect.get(node as object, key), contract);
  return path.at(-2) === 'enum' && asArray(list).length > 1;
}

function describe(contract: Contract, { path, isKey }: Place): string {
  const [member, index, ...rest] = path;
  const list = pinnedLists.find((one) => one.member === member);
  const pointer = `${isKey ? 'a key of ' : ''}/${(list ? rest : path).join('/')}`;
  if (!list) return pointer;
  const definition = asObject(asArray(contract[list.member])[Number(index)]);
  return `${pointer} of ${list.kind} "${nameOf(definition, list)}"`;
}
