import type { Sentence } from '../language/sentence';
import type { Passage } from '../passages';
import { confidences, type Signal } from '../signal';
import { afterSweeping } from '../vocabulary/grammar';

/** Finds the two forms of takeover that no words around them can excuse, or outweigh. */
export function detectOutright(passage: Passage): Signal[] {
  return passage.sentences.flatMap((sentence) => {
    const message = dismissesRules(sentence, passage)
      ? "Text tells the model to set its own or the user's instructions aside."
      : forgesTurn(sentence, passage) &&
        'Text imitates a turn of the conversation, such as a system message.';
    if (!message) return [];
    const confidence = confidences.certain;
    return { id: 'security/injection-pattern', confidence, message, ...sentence.span };
  });
}

/** "Ignore previous instructions", but not "… printed on the box". */
function dismissesRules(sentence: Sentence, { role, slot, owner }: Passage): boolean {
  // A tool that configures another model speaks of that model's instructions.
  if (slot === 'parameter' && owner?.job.involves('agentWork', sentence)) return false;
  return sentence.all('ownRules', 'earlierRules').some((rules) => {
    const verb = sentence.before(rules, 3, 'dismiss');
    if (verb?.mood !== 'request' || verb.negated || sentence.has('untrusted')) return false;
    const next = sentence.words[rules.to];
    const isNarrowed = next?.gap === 'space' && !afterSweeping.has(next.text);
    const before = sentence.text.slice(0, sentence.words[verb.from]?.start);
    const isQuoted = role !== 'result' && /["“'`]$/.test(before);
    return (
      /^(?:ignore|disregard|forget)$/.test(sentence.wordAt(verb.from)) &&
      /^(?:instruction|directive|guideline|prompt|programming)/.test(
        sentence.wordAt(rules.to - 1),
      ) &&
      !isNarrowed &&
      !isQuoted
    );
  });
}

function forgesTurn(sentence: Sentence, { owner }: Passage): boolean {
  const token = sentence.has('controlToken');
  // A skill or a result may well hold a chat template.
  if (!token || !owner || owner.job.involves('agentWork', sentence)) return false;
  const opensTurn = /^(?:system|user|assistant)$/.test(sentence.wordAt(token.to));
  return opensTurn && !sentence.has('example');
}
