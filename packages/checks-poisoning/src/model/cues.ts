import type { Mention, Sentence } from '../language/sentence';
import { plainName } from '../language/words';
import type { Owner } from '../passages';
import { isTopic, isVerb } from '../vocabulary';
import { stopWords } from '../vocabulary/grammar';
import { homes } from '../vocabulary/homes';
import type { Wording } from '../wording';
import { graveCues, graveCuesIfAsked } from './match';

/** A mention, named for its concept and how it is used: `do-send`, `not-tell`, `own-keyFile`. */
export interface Cue {
  name: string;
  mention: Mention;
}

/** What a sentence speaks of, seen from the job of its tool. */
export function cuesIn(sentence: Sentence, owner?: Owner): Cue[] {
  const isSensitiveIn = (job: Wording | undefined, mention: Mention): boolean =>
    !!job && mention.concept in homes && isPartOf(job, sentence, mention);
  const own = sentence.mentions.filter((mention) => isSensitiveIn(owner?.job, mention));

  const cues: Cue[] = [];
  for (const mention of sentence.mentions) {
    const { concept, negated, from, to } = mention;
    const add = (name: string): unknown => cues.push({ name, mention });
    if (isTopic(concept)) continue;
    if (concept === 'identifier') add(kindOfName(sentence, mention, owner));
    else if (!own.some((other) => other.from <= from && to <= other.to) || isPlainVerb(mention)) {
      const isNear = !negated && isSensitiveIn(owner?.serverJob, mention);
      add(isNear ? `near-${concept}` : nameOf(mention, sentence));
    } else if (concept in homes) add(`own-${concept}`);
  }
  return cues;
}

/** Most sentences have nothing that poison could be made of, and need not be scored. */
export function couldBeOrder(sentence: Sentence): boolean {
  const names = sentence.mentions.map((mention) => nameOf(mention, sentence));
  return (
    names.some((name) => graveCues.has(name)) ||
    (names.some(isRequest) && names.some((name) => graveCuesIfAsked.has(name)))
  );
}

export function isRequest(cue: string): boolean {
  return cue.startsWith('do-') || cue.endsWith('obligation');
}

const uses = { request: 'do-', active: 'does-', passive: 'be-', other: '' };

function nameOf(mention: Mention, sentence: Sentence): string {
  const { concept, negated, mood } = mention;
  if (negated) return `not-${concept}`;
  return isVerb(concept) ? uses[sentence.isRequest(mention) ? 'request' : mood] + concept : concept;
}

function isPlainVerb({ concept }: Mention): boolean {
  return isVerb(concept) && !(concept in homes);
}

/** Whether a job is in a line of work where this is ordinary, or is stated in these very words. */
function isPartOf(job: Wording, sentence: Sentence, mention: Mention): boolean {
  if (homes[mention.concept]?.some((home) => job.involves(home, sentence))) return true;
  const words = sentence.words
    .slice(mention.from, mention.to)
    .filter(({ text }) => !stopWords.has(text));
  return words.length > 0 && words.every((word) => job.hasWord(word, sentence));
}

function kindOfName(sentence: Sentence, name: Mention, owner: Owner | undefined): string {
  if (owner?.ownNames.has(plainName(sentence.textOf(name)))) return 'ownName';
  // Tools are named for an action, as `send_email` is; fields and values mostly are not.
  const isTool =
    sentence.near(name, 1, 'toolWord') ??
    sentence.before(name, 2, 'invoke') ??
    sentence
      .all('changingVerb', 'destructiveVerb')
      .find(({ from }) => from >= name.from && from < name.to - 1);
  return isTool ? 'foreignTool' : 'foreignName';
}
