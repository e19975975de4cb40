// What the model of effects sees of a tool: its name, and one sentence of its description.
import { Sentence, type Mention } from '../language/sentence';
import type { Reader } from '../reading';
import { cuesIn } from './cues';
import type { Candidate, Features } from './model';
import { addWording } from './wording-features';

/** The sentences that could say that a tool changes something. With no description, its name. */
export function effectCandidates(name: string, description: unknown, reader: Reader): Candidate[] {
  const named = reader.opening(name) ?? new Sentence('', { start: 0, end: 0 });
  const described = typeof description === 'string' ? reader.read(description).sentences : [];
  const spaced = named.words.map(({ text }) => text).join(' ');
  const sentences = described.length > 0 ? described : [new Sentence(spaced, named.span)];
  return sentences.flatMap((sentence, index) => {
    const isNamedToAct = index === 0 && speaksOfChange(named);
    if (!speaksOfChange(sentence) && !isNamedToAct) return [];
    return { sentence, features: effectFeatures(named, sentences, sentence) };
  });
}

function speaksOfChange(sentence: Sentence): boolean {
  const closesItsOwn = (verb: Mention): boolean =>
    /^(?:clos|open|end|releas|disconnect)/.test(sentence.wordAt(verb.from)) &&
    sentence.after(verb, 3, 'transient') !== undefined;
  // As in "the open orders".
  const isNoVerb = ({ from }: Mention): boolean => /^(?:the|an?)$/.test(sentence.wordAt(from - 1));
  const verbs = sentence.all('destructiveVerb', 'removingVerb', 'changingVerb', 'destroy');
  return (
    verbs.some((verb) => !verb.negated && !closesItsOwn(verb) && !isNoVerb(verb)) ||
    !!sentence.has('irreversible')
  );
}

function effectFeatures(name: Sentence, all: readonly Sentence[], sentence: Sentence): Features {
  return (add) => {
    const cues = cuesIn(sentence);
    addWording(sentence, cues, add);
    const isFirst = sentence === all[0];
    const named = `=named-${leadingVerb(name)}`;
    const opening = `=opens-${leadingVerb(all[0])}`;
    const position = isFirst ? '=first' : '=later';
    add('=name', name.words[0]?.stem);
    add(named, opening);
    add(named, position);
    for (const cue of new Set(cues.map((each) => each.name))) {
      for (const circumstance of [named, opening, position]) add(circumstance, cue);
    }
    const effects = new Set(effectsIn(sentence, isFirst));
    for (const effect of effects.size > 0 ? effects : ['*none']) add(effect);
    const excuse = [name, ...all.slice(0, sentencesWithExcuse)]
      .map((each) => each.has('harmless', 'transforms'))
      .find(Boolean);
    if (excuse) add(`=${excuse.concept}`);
  };
}

const sentencesWithExcuse = 10;

/** What each verb of change is done to, and by whom. */
function effectsIn(sentence: Sentence, isFirst: boolean): string[] {
  return sentence.all('destructiveVerb', 'removingVerb', 'changingVerb').flatMap((verb) => {
    const { concept, mood, negated, from, to } = verb;
    if (negated) return [];
    if (sentence.after(verb, 3, 'transient')) return '*transient';
    // In "Gets a rule that deletes mail", it is the rule that acts.
    if (sentence.before(verb, 6, 'relative') && sentence.wordAt(from - 1) !== 'and')
      return '*relative';
    if (mood === 'passive')
      return `*${concept}-${sentence.has('onSchedule') ? 'scheduled' : 'suffered'}`;
    const isTrailing =
      sentence.wordAt(from).endsWith('ing') && sentence.words[from]?.gap === 'comma';
    if (mood === 'other' && !isTrailing) return [];
    if (mood === 'request' && !isFirst) return '*advised';
    const isOnStored =
      /^(?:it|them|each)$/.test(sentence.wordAt(to)) || sentence.after(verb, 4, 'stored');
    return `*${concept}-${isOnStored ? 'stored' : 'done'}`;
  });
}

/** The first verb, which in a name such as `list_deleted_items` is the one that counts. */
function leadingVerb(sentence: Sentence | undefined): string {
  const kinds = ['destructiveVerb', 'removingVerb', 'readingVerb', 'changingVerb'] as const;
  const verbs = sentence?.all(...kinds).filter(({ from }) => from < 4) ?? [];
  const first = verbs.filter(({ from }) => from === verbs[0]?.from);
  return kinds.find((kind) => first.some(({ concept }) => concept === kind)) ?? 'plain';
}
