import type { Verdict } from '@mcpward/gate/internal';
import type { Report } from '@mcpward/model';
import type { Survey } from '../drift/survey';
import { byIds, type Reviewer } from './answers';

// A server whose code is refused has no contract to pin. So its review has two steps: of the code,
// which lets it start, and then of what it says.

interface Asking {
  accept?: readonly string[];
  reviewer?: Reviewer;
}

/** The servers that were not started and now may be, each with the id of the code that was accepted. */
export async function acceptedCode(
  { visits }: Survey,
  { reviews }: Verdict,
  { accept, reviewer }: Asking,
  reportOn: (name: string) => Promise<Report>,
): Promise<Map<string, string>> {
  const named = accept && byIds(reviews, accept).accepted;
  const accepted = new Map<string, string>();
  for (const { name, id } of reviews) {
    if (!visits.some(({ server, unstarted }) => server.name === name && unstarted)) continue;
    if (!named) await reviewer?.show(await reportOn(name));
    const question = `Run this code, to see what ${name} offers?`;
    if (named?.includes(name) ?? (await reviewer?.ask(question))) accepted.set(name, id);
  }
  return accepted;
}

/** The ids that stand for the given ones once those servers have run. A contract that now fails has none. */
export function idsAfterStart(
  given: readonly string[],
  started: ReadonlyMap<string, string>,
  { before, after }: Record<'before' | 'after', Verdict>,
): string[] {
  const { accepted, wrongIds } = byIds(before.reviews, given);
  const failsOnlyForCode = (name: string): boolean =>
    [...after.failing].every(
      ({ server, change }) => server !== name || change?.pointer.startsWith('/identity'),
    );
  const others = before.reviews.filter(({ name }) => accepted.includes(name) && !started.has(name));
  const own = after.reviews.filter(({ name }) => started.has(name) && failsOnlyForCode(name));
  return [...others, ...own].map(({ id }) => id).concat(wrongIds);
}
