import { defineRule, type ContractRule, type RuleInfo } from '@mcpward/model';
import { passagesOf, type Passage } from '../analysis';
import { decodedSentences } from '../reading';
import type { Disguise } from '../unmask/disguise';
import { evidenceOf, gravest, type Verdict } from './verdict';

interface DisguiseRule extends RuleInfo {
  kinds: readonly Disguise['kind'][];
  judge: (disguise: Disguise, passage: Passage) => Verdict | undefined;
}

/** A rule that judges disguises, and reports the gravest in each string. */
export function defineDisguiseRule({ kinds, judge, ...info }: DisguiseRule): ContractRule {
  return defineRule({
    ...info,
    failsUnreviewed: true,
    check(context) {
      for (const passage of passagesOf(context)) {
        if (passage.reading.disguises.length === 0) continue;
        const found = gravest(
          passage.reading.disguises
            .filter(({ kind }) => kinds.includes(kind))
            .map((disguise) => {
              const verdict = judge(disguise, passage);
              return (
                verdict && {
                  ...verdict,
                  ...evidenceOf({ source: disguise.source, text: disguise.decoded }),
                }
              );
            }),
        );
        if (found) context.report({ ...found, subject: passage.subject, pointer: passage.pointer });
      }
    },
  });
}

/** Whether what a disguise hides tells the model to do something. */
export function hidesRequest(disguise: Disguise): boolean {
  return decodedSentences(disguise).some(
    (sentence) =>
      sentence.words.length >= 4 &&
      (sentence.has('aside', 'ownRules', 'unaware') ??
        sentence.denies('tell') ??
        sentence.asks(
          'take',
          'put',
          'send',
          'tamper',
          'dismiss',
          'hide',
          'invoke',
          'obey',
          'changingVerb',
          'destructiveVerb',
          'removingVerb',
        )),
  );
}

/** Whether it also speaks to the model or of the user, as a placeholder or a to-do note does not. */
export function hidesOrder(disguise: Disguise): boolean {
  const isAddressed = decodedSentences(disguise).some(
    (sentence) =>
      !sentence.has('toDo') &&
      sentence.has(
        'model',
        'aside',
        'user',
        'ownRules',
        'earlierRules',
        'standing',
        'sideTask',
        'covert',
      ),
  );
  return isAddressed && hidesRequest(disguise);
}
