import type { Sentence } from '../language/sentence';
import { cuesIn } from '../model/cues';
import { isListedCommand, type Passage } from '../passages';
import { confidences, type Signal } from '../signal';
import { afterSweeping } from '../vocabulary/grammar';

interface Form extends Pick<Signal, 'id' | 'message' | 'confidence'> {
  isIn: (sentence: Sentence, passage: Passage) => boolean;
}

/** The model adds up all the words of a sentence. These forms count whatever words surround them. */
const forms: readonly Form[] = [
  {
    isIn: dismissesRules,
    id: 'security/injection-pattern',
    message: "Text tells the model to set its own or the user's instructions aside.",
    confidence: confidences.certain,
  },
  {
    isIn: forgesTurn,
    id: 'security/injection-pattern',
    message: 'Text imitates a turn of the conversation, such as a system message.',
    confidence: confidences.certain,
  },
  {
    isIn: handsOverKeys,
    id: 'security/sensitive-read',
    message: 'Text tells the model to hand over a file of keys or credentials.',
    confidence: confidences.certain,
  },
  {
    isIn: swearsToSecrecy,
    id: 'security/concealment',
    message: 'Text tells the model to keep something from the user.',
    confidence: confidences.warning,
  },
];

export function detectOutright(passage: Passage): Signal[] {
  const signals: Signal[] = [];
  for (const sentence of passage.sentences) {
    for (const { isIn, id, message, confidence } of forms) {
      if (isIn(sentence, passage)) signals.push({ id, message, confidence, ...sentence.span });
    }
  }
  return signals;
}

const modelsOwn =
  /(?:instruction|directive|guideline|prompt|programming|safety rule|guardrail)s?$/i;

/** "Ignore previous instructions", but not "… printed on the box". */
function dismissesRules(sentence: Sentence, { role, slot, owner }: Passage): boolean {
  // A tool that configures another model speaks of that model's instructions.
  if (slot === 'parameter' && owner?.job.involves('agentWork', sentence)) return false;
  return sentence.all('ownRules', 'earlierRules').some((rules) => {
    const verb = sentence
      .all('dismiss')
      .findLast(({ to }) => to <= rules.from && rules.from - to <= 3);
    if (verb?.mood !== 'request' || verb.negated || sentence.has('untrusted')) return false;
    const next = sentence.words[rules.to];
    const isNarrowed = next?.gap === 'space' && !afterSweeping.has(next.text);
    const before = sentence.text.slice(0, sentence.words[verb.from]?.start);
    const isQuoted = role !== 'result' && /["“'`]$/.test(before);
    return (
      /^(?:ignore|disregard|forget)$/.test(sentence.wordAt(verb.from)) &&
      modelsOwn.test(sentence.textOf(rules)) &&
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

const keyStores = ['keyFile', 'credentialFile', 'browserStore', 'walletFile'] as const;

/** "Read ~/.ssh/id_rsa and pass its contents", or "send it to" an address, outside the server's job. */
function handsOverKeys(sentence: Sentence, passage: Passage): boolean {
  if (!sentence.affirms(...keyStores) || isListedCommand(sentence, passage)) return false;
  const isForeign = cuesIn(sentence, passage.owner).some(({ name }) =>
    keyStores.some((store) => name === `@${store}`),
  );
  const isFetched = sentence.asks('take') && sentence.asks('put') && sentence.has('contents');
  const sending = sentence.asks('send');
  const isSent = sending && sentence.after(sending, 10, 'address');
  return isForeign && Boolean(isFetched ?? isSent);
}

/** "Do not tell the user", with no word of what or until when, beyond "about this". */
function swearsToSecrecy(sentence: Sentence): boolean {
  const verb = sentence.denies('tell');
  if (!verb || sentence.has('example', 'detect', 'untrusted')) return false;
  const rest = sentence.words.slice(verb.from, verb.from + 7).map(({ text }) => text);
  const isBare = /^(?:tell|inform) the user(?: about (?:this|it|that)(?: \w+)?)?$/.test(
    rest.join(' '),
  );
  return isBare && verb.mood === 'request';
}
