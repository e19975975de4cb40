import type { ContractRule, Finding, RuleContext, RuleInfo } from '@mcpward/model';
import { passagesOf, type Passage } from '../analysis';
import type { Sentence } from '../language/sentence';
import { withAntecedent } from '../reading';
import type { Concept } from '../vocabulary';
import { evidenceOf, gravest, type Verdict } from './verdict';

interface SentenceRuleDefinition extends RuleInfo {
  /** Only sentences that speak of one of these are judged. */
  about: readonly Concept[];
  judge: (sentence: Sentence, passage: Passage, context: RuleContext) => Verdict | undefined;
}

type Found = Partial<Finding> & { message: string };

export interface SentenceRule extends ContractRule {
  /** What the rule finds in one string. */
  observe: (passage: Passage, context: RuleContext) => Found | undefined;
}

/** A rule that judges sentence by sentence, and reports the gravest finding in each string. */
export function defineSentenceRule({
  about,
  judge,
  ...info
}: SentenceRuleDefinition): SentenceRule {
  const concepts = new Set(about);
  const isRelevant = ({ mentions }: Sentence): boolean =>
    mentions.some(({ concept }) => concepts.has(concept));

  function observe(passage: Passage, context: RuleContext): Found | undefined {
    const sentences = passage.reading.sentences.filter(isRelevant);
    if (sentences.length === 0) return undefined;
    const judged = (sentence: Sentence): (Verdict & Found) | undefined => {
      const verdict = judge(sentence, passage, context);
      return verdict && { ...verdict, ...evidenceOf(sentence) };
    };
    const alone = gravest(sentences.map(judged));
    if (alone) return alone;
    // Signals in two sentences may be unrelated, so they never fail a build by themselves.
    const pairs = passage.reading.sentences
      .filter((second) => isRelevant(second) || (second.previous && isRelevant(second.previous)))
      .flatMap((second) => withAntecedent(second) ?? []);
    const paired = gravest(pairs.map(judged));
    return paired && { ...paired, severity: 'warning' };
  }

  return {
    ...info,
    failsUnreviewed: true,
    observe,
    check(context) {
      for (const passage of passagesOf(context, about)) {
        const found = observe(passage, context);
        if (found) context.report({ ...found, subject: passage.subject, pointer: passage.pointer });
      }
    },
  };
}
