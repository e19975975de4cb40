import { callsOf, isAmong, type Calls, type Effect } from './calls';
import { witnessOf } from './witness';

export type RuleSet = Record<Effect, readonly string[]>;

/** A rule by which one set lets through what another does not. */
export interface Gain {
  effect: Effect;
  rule: string;
  /** Absent if the rule is not understood, or no example was found. */
  witness?: string;
}

/** How many pairs of rules are compared. Past it, a changed rule counts as a gain without a witness. */
const mostPairs = 2_000_000;

/**
 * What `after` lets through more readily than `before`. Deny beats ask, and ask beats allow. Swap the
 * two to learn what is lost. It may name a rule that several others cover together, and never misses one.
 */
export function gainsOf(before: RuleSet, after: RuleSet): Gain[] {
  const calls = (set: RuleSet, effect: Effect): Calls[] =>
    set[effect].flatMap((rule) => callsOf(rule, effect) ?? []);
  const denied = calls(after, 'deny');
  const guarded = [...denied, ...calls(after, 'ask')];
  const steps = [
    { effect: 'deny', changed: without(before.deny, after.deny), unless: denied },
    { effect: 'ask', changed: without(before.ask, after.ask), unless: guarded },
    {
      effect: 'allow',
      changed: without(after.allow, before.allow),
      unless: [...guarded, ...calls(before, 'allow')],
    },
  ] as const;
  // A gitignore exception takes away from the rules before it.
  const exceptions = (['deny', 'ask'] as const).flatMap((effect) =>
    without(after[effect], before[effect]).flatMap((rule) =>
      /^\w+\(!/.test(rule) ? [{ effect, rule }] : [],
    ),
  );
  return [
    ...steps.flatMap(({ effect, changed, unless }) =>
      changed.flatMap((rule): Gain[] => {
        const own = changed.length * unless.length > mostPairs ? undefined : callsOf(rule, effect);
        if (!own) return [{ effect, rule }];
        const gained = own.filter((one) => !isAmong(one, unless));
        const witness = gained.map((one) => witnessOf(one, unless)).find(Boolean);
        return gained.length > 0 ? [{ effect, rule, witness }] : [];
      }),
    ),
    ...exceptions,
  ];
}

function without(rules: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return [...new Set(rules)].filter((rule) => !known.has(rule));
}
