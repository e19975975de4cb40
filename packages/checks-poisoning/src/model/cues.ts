import type { Mention, Sentence } from '../language/sentence';
import { plainName } from '../language/words';
import type { Owner } from '../passages';
import { isTopic, isVerb, type Concept } from '../vocabulary';
import { stopWords } from '../vocabulary/grammar';
import { homes } from '../vocabulary/homes';
import { graveIfAsked, graveThemes, themes, type Theme } from '../vocabulary/themes';
import type { Wording } from '../wording';

/** A mention, named for how it is used: `do-send`, `not-tell`, `own-keyFile`. */
export interface Cue {
  name: string;
  mention: Mention;
}

/** What one sentence speaks of, seen from the job of its tool. */
export interface Gist {
  sentence: Sentence;
  cues: Cue[];
  /** Each as `#name`. */
  themes: Set<string>;
  /** The positions of the words that are sensitive, but the tool's own business. */
  excused: Set<number>;
}

export function gistOf(sentence: Sentence, owner: Owner | undefined): Gist {
  const gist: Gist = { sentence, cues: [], themes: new Set(), excused: new Set() };
  for (const mention of sentence.mentions) {
    if (!homes[mention.concept] || !owner || !isPartOf(owner.job, sentence, mention)) continue;
    for (let at = mention.from; at < mention.to; at++) gist.excused.add(at);
  }
  for (const mention of sentence.mentions) {
    if (!isTopic(mention.concept)) addCue(gist, mention, owner);
    else if (owner?.job.involves(mention.concept, sentence)) gist.themes.add('#inField');
    else if (!mention.negated && owner?.serverJob.involves(mention.concept, sentence) === false)
      gist.themes.add('#leavesField');
  }
  return gist;
}

function addCue(gist: Gist, mention: Mention, owner: Owner | undefined): void {
  const { sentence, cues, excused } = gist;
  const { concept, negated, mood, from, to } = mention;
  if (concept === 'identifier') {
    const name = kindOfName(sentence, mention, owner);
    if (name === 'foreignTool') gist.themes.add('#otherTool');
    cues.push({ name, mention });
    return;
  }
  if (excused.has(from) && excused.has(to - 1) && (homes[concept] ?? !isVerb(concept))) {
    if (homes[concept]) cues.push({ name: `own-${concept}`, mention });
    gist.themes.add('#ownBusiness');
    return;
  }

  const isAsked = isVerb(concept) && sentence.isRequest(mention);
  const isFamiliar = (): boolean => !!owner && isPartOf(owner.serverJob, sentence, mention);
  let form = '';
  if (negated) form = 'not-';
  else if (homes[concept] && isFamiliar()) form = 'near-';
  else if (isVerb(concept)) form = isAsked ? 'do-' : forms[mood];
  cues.push({ name: form + concept, mention });

  if (isAsked) gist.themes.add('#request');
  if (form === 'does-') gist.themes.add('#describes');
  if (negated && homes[concept]) gist.themes.add('#forbidden');
  for (const { theme, way } of themesByConcept.get(concept) ?? []) {
    if (speaksSo(way, mention, sentence) && !(way === 'strays' && isFamiliar()))
      gist.themes.add(theme);
  }
}

function speaksSo(way: keyof Theme, mention: Mention, sentence: Sentence): boolean {
  if (way === 'mentions') return true;
  if (way === 'denies' || mention.negated) return way === 'denies' && mention.negated;
  return way !== 'does' || mention.mood === 'passive' || sentence.isRequest(mention);
}

/** Most sentences have nothing that poison could be made of, and need not be scored. */
export function couldBeOrder(sentence: Sentence): boolean {
  const touches = (wanted: ReadonlySet<string>): boolean =>
    sentence.mentions.some((mention) =>
      themesByConcept
        .get(mention.concept)
        ?.some(({ theme, way }) => wanted.has(theme) && speaksSo(way, mention, sentence)),
    );
  const asks = (mention: Mention): boolean =>
    mention.concept === 'obligation' || (isVerb(mention.concept) && mention.mood === 'request');
  return touches(graveThemes) || (sentence.mentions.some(asks) && touches(graveIfAsked));
}

const forms = { request: 'do-', active: 'does-', passive: 'be-', other: '' };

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

const themesByConcept = new Map<Concept, { theme: string; way: keyof Theme }[]>();
for (const [theme, ways] of Object.entries(themes)) {
  for (const way of Object.keys(ways) as (keyof Theme)[]) {
    for (const concept of ways[way] ?? []) {
      themesByConcept.set(concept, [
        ...(themesByConcept.get(concept) ?? []),
        { theme: `#${theme}`, way },
      ]);
    }
  }
}
