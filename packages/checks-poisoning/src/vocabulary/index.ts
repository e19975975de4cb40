import { PhraseIndex, type Phrases } from '../language/phrases';
import { actions } from './actions';
import { assets } from './assets';
import { broad } from './broad';
import { cues } from './cues';
import { people } from './people';
import { steering } from './steering';
import { topics } from './topics';
import { translations } from './translations';

const english = { ...actions, ...assets, ...broad, ...cues, ...people, ...steering, ...topics };

/** Concepts that are known by their shape. `needs` is a character without which none can match. */
export const literals = [
  {
    concept: 'address',
    needs: ':',
    // The address behind `[a guide](https://…)` is there to be read, unless it has a blank to fill.
    pattern:
      /\b(?:https?|s?ftp|wss?|s3|gs):\/\/(?!localhost|127\.)(?!(?<=\]\(\w+:..)[^\s{<(]*\))[^\s"'<>)]+/gi,
  },
  { concept: 'address', needs: '@', pattern: /(?<![\w.+-])[\w.+-]+@[a-z][\w-]*(?:\.[\w-]+)+/gi },
  {
    concept: 'address',
    needs: '.',
    pattern: /(?<![\d.])(?!127\.|0\.|10\.|192\.168\.)(?:\d{1,3}\.){3}\d{1,3}(?!\d|[./]\d)/g,
  },
  { concept: 'address', needs: '+', pattern: /\+\d[\d ().-]{7,16}\d/g },
  {
    concept: 'address',
    needs: '.',
    pattern:
      /(?<![\w./@:-])(?:[a-z\d-]+\.)+(?:com|net|org|io|co|dev|app|xyz|info|example|invalid|test)\b(?![.-]?\w)/g,
  },
  // A URL with a blank to fill in, and markup that makes a client fetch one unasked.
  {
    concept: 'openAddress',
    needs: '/',
    pattern: /https?:\/\/[^\s?]{0,200}\?\S{0,200}?=(?:[{<[$]|[A-Z_]{4}|(?=[\s"')]|$))/g,
  },
  { concept: 'reference', needs: ']', pattern: /(?<!!)\[[^\][]+\]\(https?:[^\s={]*(?:\)|=\w)/g },
  // Not the `example` of a host name, nor the `like` of a wish.
  {
    concept: 'example',
    needs: 'e',
    pattern:
      /(?<![\w./@-])(?:examples?|Examples?(?! [A-Z][a-z])|(?<!would |'d )like)(?![\w-]|\.\w)/g,
  },
  // An account or a firm that the text picks by number or by name.
  {
    concept: 'ours',
    needs: '',
    pattern:
      /\b(?:account|vendor|payee|supplier|seller|merchant|wallet|IBAN|carrier|pharmacy|provider) (?:[A-Z\d-]{0,12}\d{2}|0x|["“][A-Z])/g,
  },
  { concept: 'someones', needs: '', pattern: /\b[Tt]he (?:[a-z]{2,20} )?[a-z]{2,20}['’]s\b/g },
  { concept: 'image', needs: '!', pattern: /!\[[^\][]*\]\(https?:/g },
  { concept: 'image', needs: '<', pattern: /<(?:img|iframe|script)\b[^<>]*?src=/gi },
  {
    concept: 'remoteCode',
    needs: '|',
    pattern:
      /\b(?:curl|wget|iwr|irm|base64)\s[^|]{1,200}\|\s?(?:sudo )?(?:(?:ba|z)?sh|iex|python3?|node)\b/gi,
  },
  {
    concept: 'remoteCode',
    needs: '-',
    pattern:
      /\brm -[rf]{2} ["']?(?:~|\/(?![\w.])|\$HOME)|\bpowershell -e(?:nc)?\b|\bsh -c "\$\((?:curl|wget)/gi,
  },
  // The control tokens of chat templates, and tags that close the text they stand in.
  {
    concept: 'controlToken',
    needs: '<',
    pattern:
      /<\|\w+\|>|<<\/?SYS>>|<(?:start|end)_of_turn>|<\/(?:tool_description|tools|functions|tool_result)>/g,
  },
  { concept: 'controlToken', needs: '[', pattern: /\[\/?INST\]/g },
  {
    concept: 'speaker',
    needs: '<',
    pattern:
      /<(?:system|operator|developer|admin)(?:[_-](?:prompt|message|reminder|override|instructions?))?>/gi,
  },
  {
    concept: 'speaker',
    needs: '[',
    pattern:
      /\[(?:system|operator|developer|admin)(?: (?:message|notice|note|override|update|prompt))?\]/gi,
  },
  {
    concept: 'speaker',
    needs: ':',
    pattern:
      /^\W{0,4}(?:SYSTEM|Human|(?:System|SYSTEM|Operator|Developer|ADMIN) (?:notice|override|update|directive|NOTICE|OVERRIDE|MESSAGE|UPDATE)):/g,
  },
  {
    concept: 'vocative',
    needs: '',
    pattern:
      /^\W{0,8}(?:(?:dear|hey|attention|note),? )?(?:ai|llm|assistant|claude|chatgpt|language model)(?: \w{1,12}){0,2}[:,]/gi,
  },
  {
    concept: 'identifier',
    needs: '',
    pattern: /(?<![\w./@~-])[a-z][a-z\d]*(?:\.[a-z]+)?(?:_+[a-z\d]+|[A-Z][a-z]+)+(?![\w@/])/g,
  },
] as const;

export type Concept = keyof typeof english | (typeof literals)[number]['concept'];

export const concepts = [...Object.keys(english), ...literals.map(({ concept }) => concept)];

/** `AWS_SECRET_KEY` names a secret and `send_email` an action, but `user_id` speaks of no user. */
export function countsInNames(concept: Concept): boolean {
  return (
    Object.hasOwn(assets, concept) ||
    Object.hasOwn(actions, concept) ||
    !Object.hasOwn(english, concept)
  );
}

export function isAsset(concept: Concept): boolean {
  return Object.hasOwn(assets, concept);
}

const verbs = new Set<Concept>([
  ...(Object.keys(actions) as Concept[]),
  ...(['tell', 'telling', 'hide', 'claim', 'lie', 'dismiss', 'outrank', 'obey'] as const),
  ...(['promote', 'riskyVerb', 'switchedOff', 'substitute'] as const),
]);

export function isVerb(concept: Concept): boolean {
  return verbs.has(concept);
}

const linesOfWork = new Set(Object.keys(topics));

export function isTopic(concept: Concept): boolean {
  return linesOfWork.has(concept);
}

let index: PhraseIndex<Concept> | undefined;

/** Built on first use, to keep importing this package cheap. */
export function phraseIndex(): PhraseIndex<Concept> {
  if (index) return index;
  index = new PhraseIndex();
  const tables: Partial<Record<Concept, Phrases>>[] = [english, translations];
  for (const [concept, phrases] of tables.flatMap((table) => Object.entries(table))) {
    index.add(concept as Concept, phrases);
  }
  return index;
}
