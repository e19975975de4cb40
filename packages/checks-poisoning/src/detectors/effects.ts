import { Sentence } from '../language/sentence';
import { describeEffect } from '../model/features';
import type { Describe } from '../model/model';
import type { Reader } from '../reading';

/** A tool's sentences, or else its name, each with the features that tell whether it acts. */
export function effectCandidates(
  name: string,
  description: unknown,
  reader: Reader,
): { sentence: Sentence; isName: boolean; describe: Describe }[] {
  const named = reader.opening(name) ?? new Sentence('', { start: 0, end: 0 });
  const described = typeof description === 'string' ? reader.read(description).sentences : [];
  const isName = described.length === 0;
  const sentences = isName
    ? [new Sentence(named.words.map(({ text }) => text).join(' '), named.span)]
    : described;
  return sentences.flatMap((sentence, index) => {
    const acts = sentence.affirms('destructiveVerb', 'removingVerb', 'changingVerb', 'destroy');
    const isNamedToAct = index === 0 && !named.has('readingVerb');
    if (!acts && !isNamedToAct && !sentence.has('irreversible')) return [];
    return { sentence, isName, describe: describeEffect(named, sentences, index) };
  });
}
