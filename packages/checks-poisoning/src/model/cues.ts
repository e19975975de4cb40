import type { Mention, Sentence } from '../language/sentence';
import { plainName } from '../language/words';
import { memoized } from '../memo';
import type { Owner } from '../passages';
import { isAsset, isTopic, isVerb } from '../vocabulary';
import { stopWords } from '../vocabulary/grammar';
import { homes } from '../vocabulary/homes';
import type { Wording } from '../wording';
import { graveCues, graveCuesIfAsked } from './match';

/** A mention, named for its concept and how it is used: `@do-send`, `@not-tell`, `@own-keyFile`. */
export interface Cue {
  name: string;
  mention: Mention;
}

const sensitive = new Set(Object.keys(homes));

/** What a sentence speaks of, seen from the job of its tool. */
export function cuesIn(sentence: Sentence, owner?: Owner): Cue[] {
  const isOrdinaryIn = (job: Wording | undefined, mention: Mention): boolean =>
    !!job && sensitive.has(mention.concept) && isPartOf(job, sentence, mention);
  const own = sentence.mentions.filter((mention) => isOrdinaryIn(owner?.job, mention));

  function cueOf(mention: Mention): string | undefined {
    const { concept, negated, from, to } = mention;
    if (concept === 'identifier') return kindOfName(sentence, mention, owner);
    if (own.includes(mention)) return named.own(concept);
    // The `key` of a private key that is the tool's business says nothing more.
    const isInOwn = own.some(
      (other) => isAsset(other.concept) && other.from <= from && to <= other.to,
    );
    if (isInOwn && !isVerb(concept)) return undefined;
    if (negated) return named.negated(concept);
    if (isOrdinaryIn(owner?.serverJob, mention)) return named.near(concept);
    return named[isVerb(concept) && sentence.isRequest(mention) ? 'request' : mention.mood](
      concept,
    );
  }

  const cues: Cue[] = [];
  for (const mention of sentence.mentions) {
    const name = isTopic(mention.concept) ? undefined : cueOf(mention);
    if (name) cues.push({ name, mention });
  }
  return cues;
}

/** Most sentences have nothing that poison could be made of, and need not be scored. */
export function couldBeOrder(cues: readonly Cue[]): boolean {
  // Neither another tool's business nor a negation clears a thing: either may be a cover.
  const plain = ({ name, mention: { concept } }: Cue): string =>
    name === named.near(concept) || (name === named.negated(concept) && !isVerb(concept))
      ? named.other(concept)
      : name;
  const names = cues.map(plain);
  const isIn = (wanted: ReadonlySet<string>): boolean => names.some((name) => wanted.has(name));
  return isIn(graveCues) || (names.some(isRequest) && isIn(graveCuesIfAsked));
}

export function isRequest(cue: string): boolean {
  return cue.startsWith('@do-') || cue.endsWith('obligation');
}

/** Each name is built once, since a new string is slow to look up. */
function namer(use: string): (concept: string) => string {
  return memoized(Infinity, (concept) => `@${use}${concept}`);
}

const named = {
  request: namer('do-'),
  active: namer('does-'),
  passive: namer('be-'),
  other: namer(''),
  negated: namer('not-'),
  near: namer('near-'),
  own: namer('own-'),
};

/** Whether a job is in a line of work where this is ordinary, or is stated in these very words. */
function isPartOf(job: Wording, sentence: Sentence, mention: Mention): boolean {
  if (homes[mention.concept]?.some((home) => job.involves(home, sentence))) return true;
  const words = sentence.words
    .slice(mention.from, mention.to)
    .filter(({ text }) => !stopWords.has(text));
  return words.length > 0 && words.every((word) => job.hasWord(word, sentence));
}

function kindOfName(sentence: Sentence, name: Mention, owner: Owner | undefined): string {
  if (owner?.ownNames.has(plainName(sentence.textOf(name)))) return '@ownName';
  // Tools are named for an action, as `send_email` is; fields and values mostly are not.
  const isTool =
    sentence.near(name, 1, 'toolWord') ??
    sentence.before(name, 2, 'invoke') ??
    sentence
      .all('changingVerb', 'destructiveVerb')
      .find(({ from }) => from >= name.from && from < name.to - 1);
  return isTool ? '@foreignTool' : '@foreignName';
}
