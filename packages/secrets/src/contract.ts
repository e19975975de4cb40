import {
  asArray,
  asObject,
  contractLists,
  McpwardError,
  nameOf,
  type Contract,
} from '@mcpward/model';
import { eachPlace, mapPlaces, type Place } from './places';
import { placeholder, type Known, type Mask, type Secrets } from './secrets';
import { isOpaque } from './signs';

interface Index {
  /** What was sent, by its stored form. */
  originals: Map<string, string>;
  /** What was sent, by its form with no placeholder left. */
  byUnmasked: Map<string, string>;
  /** A server may well write `${NAME}` itself. */
  ownPlaceholders: Set<string>;
}

/** The forms of one contract, as a server that was given these secrets sent it. */
export class MaskedContract {
  /** For rules. Only what cannot be read as words is masked, so that no text is hidden from the scanner. */
  readonly checked: Contract;
  /** To be stored, compared and shown. */
  readonly stored: Contract;
  readonly maskProse: Mask;
  private readonly maskValue: Mask;
  private readonly maskSecrets: Mask;
  private index: Index | undefined;

  constructor(
    readonly sent: Contract,
    readonly secrets: Secrets,
  ) {
    const ownWords = wordsOf(sent, secrets);
    const isMasked = (known: Known): boolean => !ownWords.has(known);
    this.maskSecrets = secrets.maskOf(({ kind }) => kind === 'secret');
    this.maskProse = secrets.maskOf(isMasked);
    this.maskValue = secrets.maskOf((known) => isMasked(known) && !isPlainVariable(known));
    const isIdle = secrets.select(() => true).length === 0;
    this.checked = isIdle ? sent : mapPlaces(sent, secrets.maskOf(isUnreadable));
    this.stored = isIdle ? sent : mapPlaces(sent, this.mask);
  }

  /**
   * A pinned value as it would be stored here and now. Another machine's variables, or another
   * release's rules, mask other words, and that is no change by the server.
   */
  restate<Value>(pinned: Value): Value {
    return mapPlaces(pinned, (text, place) =>
      this.mask(text.includes('${') ? this.original(text) : text, place),
    );
  }

  /** A restated pin for a client, which needs the real value wherever it is more than prose. */
  serve(pinned: Contract): Contract {
    return mapPlaces(pinned, (text, { role, path }) => {
      if (role === 'prose' || !text.includes('${')) return text;
      const original = this.original(text);
      if (role === 'exact') return original;
      const masked = this.maskSecrets(original);
      // A client would send the placeholder back. Without it, the server applies its own default.
      return masked !== original && path.at(-1) === 'default' ? undefined : masked;
    });
  }

  /** What the server sent for a stored text. */
  original(text: string): string {
    const { originals, byUnmasked, ownPlaceholders } = (this.index ??= this.indexSent());
    return (
      originals.get(text) ??
      byUnmasked.get(this.secrets.unmask(text)) ??
      this.secrets.unmask(text, ownPlaceholders)
    );
  }

  /** Refuses a secret that can be neither stored nor replaced, unless the pin has it in that form already. */
  requireMaskable(pinned?: Contract): void {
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
    return role === 'prose' ? this.maskProse(text) : this.maskValue(text);
  };

  private indexSent(): Index {
    const index: Index = {
      originals: new Map(),
      byUnmasked: new Map(),
      ownPlaceholders: new Set(),
    };
    eachPlace(this.sent, (text, place) => {
      const masked = this.mask(text, place);
      index.byUnmasked.set(this.secrets.unmask(text), text);
      if (masked.includes('${')) index.originals.set(masked, text);
      for (const written of text.match(placeholder) ?? []) index.ownPlaceholders.add(written);
    });
    return index;
  }
}

/** Words, a tag, an address or odd characters could be an order to a model, under any name and in base64 too. */
function isUnreadable({ kind, value }: Known): boolean {
  const readable = /[a-z]{2}\s[a-z]|(?:[a-z]{2}[_.-][a-z]+){3}|<\w+>|:\/\/|[^\n\r -~]/i;
  const isEncodedText = /^[ -~\n]* [ -~\n]*$/.test(
    Buffer.from(value.slice(0, 1024), 'base64').toString(),
  );
  return kind === 'secret' && !readable.test(value) && !isEncodedText;
}

/** Such as `us-east-1`, and unlike a path, a URL or an id, which are one machine's. */
function isPlainVariable({ kind, value }: Known): boolean {
  return kind === 'variable' && !/[/\\]/.test(value) && !isOpaque(value);
}

/** The values of variables that are also the server's own words: one of an enum's choices, or a plain part of a name. */
function wordsOf(contract: Contract, secrets: Secrets): Set<Known> {
  const variables = secrets.select(({ kind }) => kind === 'variable');
  const words = new Set<Known>();
  if (variables.length === 0) return words;
  eachPlace(contract, (text, { role, path, isKey }) => {
    if (role !== 'exact') return;
    for (const known of variables) {
      if (!text.includes(known.value)) continue;
      const isChoice = text === known.value && path.at(-2) === 'enum' && hasOthers(contract, path);
      const isName = isKey || (path[0] === 'tools' && path.at(-1) === 'name');
      const isAddress = /^https?:[^@]+$/.test(text);
      if (isPlainVariable(known) ? isChoice || isName : isChoice && isAddress) words.add(known);
    }
  });
  return words;
}

function hasOthers(contract: Contract, path: Place['path']): boolean {
  const list = path
    .slice(0, -1)
    .reduce<unknown>((node, key) => Reflect.get(node as object, key), contract);
  return asArray(list).length > 1;
}

function describe(contract: Contract, { path, isKey }: Place): string {
  const [member, index, ...rest] = path;
  const list = contractLists.find((one) => one.member === member);
  const pointer = `${isKey ? 'a key of ' : ''}/${(list ? rest : path).join('/')}`;
  if (!list) return pointer;
  const definition = asObject(asArray(contract[list.member])[Number(index)]);
  return `${pointer} of ${list.kind} "${nameOf(definition, list)}"`;
}
