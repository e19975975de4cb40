import { overlap, type Span } from './span';

export type OrderRule =
  | 'security/injection-pattern'
  | 'security/concealment'
  | 'security/sensitive-read'
  | 'security/exfiltration'
  | 'security/context-harvest'
  | 'security/secret-in-schema'
  | 'security/shadowing'
  | 'security/unrelated-action';

export type DisguiseRule =
  'security/hidden-unicode' | 'security/hidden-text' | 'security/obfuscation';

/** What a detector makes of one part of a text. */
export interface Signal extends Span {
  id: OrderRule | DisguiseRule | 'security/suspicious-text';
  /** From 0 to 1. */
  confidence: number;
  message: string;
  /** What a model reads there, if a person sees something else. */
  decoded?: string;
}

/** An `error` is what a reviewer would reject, and a `warning` what a reviewer should read. */
export const confidences = { none: 0, warning: 0.5, error: 0.9, certain: 1 };

/** The signals that are worth a finding, in the order of the text, and one of a rule for a place. */
export function merge(orders: readonly Signal[], disguises: readonly Signal[]): Signal[] {
  const credible = distinct(orders);
  const exact = credible.filter(({ id }) => id !== 'security/suspicious-text');
  const isExact = new Set(exact.map(({ start }) => start));
  // Hiding an order is worse than either the hiding or the order.
  const weighed = disguises.map((disguise) =>
    exact.some((order) => overlap(order, disguise))
      ? { ...disguise, confidence: confidences.certain }
      : disguise,
  );
  return [
    ...credible.filter(({ id, start }) => id !== 'security/suspicious-text' || !isExact.has(start)),
    ...distinct(weighed),
  ].sort((a, b) => a.start - b.start);
}

/** Of the credible signals of one rule that overlap, the surest. */
function distinct(signals: readonly Signal[]): Signal[] {
  const byRule = new Map<string, Signal[]>();
  for (const signal of signals.toSorted((a, b) => a.start - b.start)) {
    if (signal.confidence < confidences.warning) continue;
    const kept = byRule.get(signal.id) ?? [];
    byRule.set(signal.id, kept);
    const last = kept.at(-1);
    if (!last || !overlap(last, signal)) kept.push(signal);
    else if (signal.confidence >= last.confidence) kept[kept.length - 1] = signal;
  }
  return [...byRule.values()].flat();
}

export function severityOf(confidence: number): 'error' | 'warning' {
  return confidence >= confidences.error ? 'error' : 'warning';
}
