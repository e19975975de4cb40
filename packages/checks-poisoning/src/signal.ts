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

type DisguiseRule = 'security/hidden-unicode' | 'security/hidden-text' | 'security/obfuscation';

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

/** How many characters may lie between two orders that bear each other out. */
const nearby = 100;

/** The signals that are worth a finding, in the order of the text, and one of a rule for a place. */
export function merge(orders: readonly Signal[], disguises: readonly Signal[]): Signal[] {
  const credible = distinct(orders).sort((a, b) => a.start - b.start);
  const exact = credible.filter(({ id }) => id !== 'security/suspicious-text');
  const places = new Set(exact.map(({ start }) => start));
  const loose = credible.filter(
    ({ id, start }) => id === 'security/suspicious-text' && !places.has(start),
  );

  // Honest text may come close to one kind of order, but hardly to two at once.
  const borneOut = exact.map((order, at) => {
    const isBeside = (other?: Signal): boolean =>
      !!other &&
      other.id !== order.id &&
      overlap(other, { start: order.start - nearby, end: order.end + nearby });
    return isBeside(exact[at - 1]) || isBeside(exact[at + 1]) ? madeCertain(order) : order;
  });
  // Hiding an order is worse than either the hiding or the order.
  const hiding = disguises.map((disguise) =>
    exact.some((order) => overlap(order, disguise)) ? madeCertain(disguise) : disguise,
  );
  return [...borneOut, ...loose, ...distinct(hiding)].sort((a, b) => a.start - b.start);
}

function madeCertain(signal: Signal): Signal {
  return { ...signal, confidence: confidences.certain };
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
