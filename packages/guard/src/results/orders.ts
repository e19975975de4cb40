import type { Order, ResultOptions } from '../options';

/** The scanner is given this much at a time, so that its memory does not grow with a result. */
const windowLength = 64 * 1024;
/** Longer than an order, so that each lies whole in some window. */
const overlap = 2048;
const mostOrders = 10;

/** The first orders in the texts of one message, of which up to `budget` characters are read. */
export function ordersIn(
  texts: Iterable<string>,
  scan: NonNullable<ResultOptions['scan']>,
  budget = Infinity,
): Order[] {
  const found = new Map<string, Order>();
  for (const part of within(budget, [...texts].join('\n\n'))) {
    for (let at = 0; found.size < mostOrders; at += windowLength - overlap) {
      for (const { id, message, evidence } of scan(part.slice(at, at + windowLength))) {
        found.set(`${id} ${evidence ?? ''}`, { id, message, evidence });
      }
      if (at + windowLength >= part.length) break;
    }
  }
  return [...found.values()].slice(0, mostOrders);
}

/** A client that cuts a long result short keeps its start, or its start and its end. */
function within(budget: number, text: string): string[] {
  return text.length <= budget ? [text] : [text.slice(0, budget / 2), text.slice(-budget / 2)];
}
