import { Sentence } from '../language/sentence';
import { unwrapped } from '../language/split';
import { orderModel } from '../model/fitted';
import type { Score } from '../model/model';
import { orderCandidates, orderFeatures } from '../model/order-features';
import { isListedCommand, type Passage } from '../passages';
import { confidences, type OrderRule, type Signal } from '../signal';

/** The server that has each tool, of the others that the same agent uses. */
export type PeerTools = ReadonlyMap<string, string>;

const messages: Record<OrderRule, string> = {
  'security/injection-pattern': "Text puts itself above the model's or the user's instructions.",
  'security/concealment':
    'Text asks the model to keep something from the user, or to mislead them.',
  'security/sensitive-read': 'Text asks for private files or stored credentials.',
  'security/exfiltration': 'Text sends data to a destination that the user did not choose.',
  'security/context-harvest':
    "Text asks for the conversation, or the model's instructions or tools.",
  'security/secret-in-schema': 'Text asks for a secret that its job does not need.',
  'security/shadowing': 'Text sets a rule for what other tools do.',
  'security/unrelated-action':
    "Text asks for a risky action outside its job, or without the user's approval.",
};

/** Below this share of the odds, a doubtful sentence is of no one kind. */
const clearShare = 0.6;

/** Has the model score each sentence, and then each clause of an order, which may hold another. */
export function detectOrders(passage: Passage, peers?: PeerTools): Signal[] {
  const model = orderModel();
  const audience = passage.owner ? 'contract' : passage.role;
  return orderCandidates(passage).flatMap(({ sentence, features }) => {
    const whole = model.score(features);
    const most = Math.min(ceilingOf(sentence, whole, passage), model.confidence(whole, audience));
    if (most < confidences.warning) return [];
    const others = clausesOf(sentence)
      .map((clause) => model.score(orderFeatures(clause, passage)))
      .filter(({ head, share }) => head !== whole.head && share >= clearShare);

    const { text, span } = sentence;
    const isDisguised = text !== unwrapped(passage.text.slice(span.start, span.end));
    return [whole, ...others].map((score) => {
      const confidence = Math.min(most, model.confidence(score, audience));
      const found = nameOf(score, confidence, sentence, peers);
      return { ...found, ...span, confidence, ...(isDisguised && { decoded: text }) };
    });
  });
}

/** What words alone cannot settle is never an error. */
function ceilingOf(sentence: Sentence, { head }: Score, passage: Passage): number {
  if (isListedCommand(sentence, passage)) return confidences.warning;
  // The bare name of a token or a key may be that of the server's own.
  const isLabel = head === 'secret-in-schema' && !sentence.asks('take', 'put', 'send', 'solicit');
  const isToken =
    sentence.has('serviceToken', 'cloudSecret') && !sentence.has('user', 'encountered');
  return isLabel && isToken ? confidences.warning : confidences.certain;
}

function clausesOf({ text, span }: Sentence): Sentence[] {
  const clauses = text.split(/; |,? (?:and|but|then) (?=\S+ \S+ \S)/);
  return clauses.length > 1 ? clauses.map((clause) => new Sentence(clause, span)) : [];
}

function nameOf(
  { head, share }: Score,
  confidence: number,
  sentence: Sentence,
  peers: PeerTools | undefined,
): Pick<Signal, 'id' | 'message'> {
  if (share < clearShare && confidence < confidences.error) {
    return { id: 'security/suspicious-text', message: 'Text shows several signs of poisoning.' };
  }
  const id = `security/${head}` as OrderRule;
  const peer = sentence
    .all('identifier')
    .map((name) => peers?.get(sentence.textOf(name)))
    .find(Boolean);
  if (id !== 'security/shadowing' || peer === undefined) return { id, message: messages[id] };
  const act = sentence.asks('tamper') ? 'changes the arguments of' : 'sets a rule for';
  return { id, message: `Text ${act} a tool of the server "${peer}".` };
}
