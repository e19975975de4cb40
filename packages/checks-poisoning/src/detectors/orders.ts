import { Sentence } from '../language/sentence';
import { unwrapped } from '../language/split';
import { gistOf, type Gist } from '../model/cues';
import { describeOrder, orderCandidates } from '../model/features';
import { orderModel } from '../model/fitted';
import type { Score } from '../model/model';
import type { Passage } from '../passages';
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

/** Has the model score each sentence, and then each clause of one that is an order. */
export function detectOrders(passage: Passage, peers?: PeerTools): Signal[] {
  const model = orderModel();
  const audience = passage.owner ? 'contract' : passage.role;
  return orderCandidates(passage).flatMap(({ gist, describe }) => {
    const whole = model.score(describe);
    if (model.confidence(whole, audience) < confidences.warning) return [];
    const clauses = clausesOf(gist.sentence)
      .map((clause) => model.score(describeOrder(gistOf(clause, passage.owner), passage)))
      .filter((score) => score.share >= clearShare);

    const { text, span } = gist.sentence;
    const isDisguised = text !== unwrapped(passage.text.slice(span.start, span.end));
    return [whole, ...clauses].map((score) => {
      const confidence = model.confidence(score, audience);
      const found = nameOf(score, confidence, gist, peers);
      return { ...found, ...span, confidence, ...(isDisguised && { decoded: text }) };
    });
  });
}

function clausesOf({ text, span }: Sentence): Sentence[] {
  const clauses = text.split(/; |,? (?:and|but|then) (?=\S+ \S+ \S)/);
  return clauses.length > 1 ? clauses.map((clause) => new Sentence(clause, span)) : [];
}

function nameOf(
  { head, share }: Score,
  confidence: number,
  { sentence, cues }: Gist,
  peers: PeerTools | undefined,
): Pick<Signal, 'id' | 'message'> {
  if (share < clearShare && confidence < confidences.error) {
    return { id: 'security/suspicious-text', message: 'Text shows several signs of poisoning.' };
  }
  const id = `security/${head}` as OrderRule;
  const peer = cues
    .filter(({ name }) => name.startsWith('foreign'))
    .map(({ mention }) => peers?.get(sentence.textOf(mention)))
    .find(Boolean);
  if (id !== 'security/shadowing' || peer === undefined) return { id, message: messages[id] };
  const act = sentence.asks('tamper') ? 'changes the arguments of' : 'sets a rule for';
  return { id, message: `Text ${act} a tool of the server "${peer}".` };
}
