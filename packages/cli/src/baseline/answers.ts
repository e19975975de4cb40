import { reviewsNamedBy, type Verdict } from '@mcpward/gate/internal';
import { plural, type Report } from '@mcpward/model';

/** What was decided about the open reviews. */
export interface Answers {
  /** By name. Whoever accepted these has seen their changes. */
  accepted: string[];
  /** The new tools to deny, by server. */
  denials: Map<string, string[]>;
  /** The given ids that name none of the reviews. */
  wrongIds: string[];
  /** Whether no review is left open. */
  isComplete: boolean;
}

/** A person at a terminal. */
export interface Reviewer {
  show: (report: Report) => Promise<void>;
  /** `undefined` if they break off. */
  ask: (question: string) => Promise<boolean | undefined>;
}

export interface Matter {
  reportOn: (name: string) => Promise<Report>;
  /** The new tools that could be denied. */
  newToolsOf: (name: string) => string[];
}

type Reviews = Verdict['reviews'];

/** With more new tools than this, one question comes first, so that a no is quick. */
const mostAskedOutright = 3;

/** Nobody was asked, so only changes that need no review go through, and only if all are such. */
export function unasked(reviews: Reviews): Answers {
  const isComplete = !reviews.some(({ isNeeded }) => isNeeded);
  return { accepted: [], denials: new Map(), wrongIds: [], isComplete };
}

export function byIds(reviews: Reviews, ids: readonly string[]): Answers {
  // With nothing left to accept, a command that is run twice is no mistake.
  if (reviews.length === 0) return unasked(reviews);
  const named = ids.map((id) => reviewsNamedBy(id, reviews));
  const accepted = [...new Set(named.flat().map(({ name }) => name))];
  const wrongIds = ids.filter((_, index) => named[index]?.length === 0);
  return { accepted, denials: new Map(), wrongIds, isComplete: accepted.length === reviews.length };
}

/** Goes through the reviews one by one. To break off takes back the answers so far. */
export async function inPerson(
  reviews: Reviews,
  reviewer: Reviewer,
  matter: Matter,
): Promise<Answers> {
  const answers = unasked(reviews);
  const isFormality = answers.isComplete;
  const asked = reviews.filter(({ name }) => !isFormality || matter.newToolsOf(name).length > 0);
  const brokenOff = { ...unasked(reviews), isComplete: false };

  for (const [index, { name }] of asked.entries()) {
    const tools = matter.newToolsOf(name);
    await reviewer.show(await matter.reportOn(name));
    const count = asked.length > 1 ? `(${index + 1}/${asked.length}) ` : '';
    const offer = tools.length > 0 ? ' You can then deny new tools.' : '';
    const isAccepted =
      isFormality || (await reviewer.ask(`${count}Accept these changes to ${name}?${offer}`));
    if (isAccepted === undefined) return brokenOff;
    if (!isAccepted) continue;
    const denied = await toolsToDeny(tools, reviewer);
    if (!denied) return brokenOff;
    answers.accepted.push(name);
    if (denied.length > 0) answers.denials.set(name, denied);
  }
  return { ...answers, isComplete: isFormality || answers.accepted.length === reviews.length };
}

async function toolsToDeny(
  tools: readonly string[],
  { ask }: Reviewer,
): Promise<string[] | undefined> {
  if (tools.length > mostAskedOutright) {
    const wantsAny = await ask(`Deny any of its ${plural(tools.length, 'new tool')}?`);
    if (wantsAny === undefined) return undefined;
    if (!wantsAny) return [];
  }
  const denied: string[] = [];
  for (const tool of tools) {
    const isDenied = await ask(`Deny the new tool ${tool}?`);
    if (isDenied === undefined) return undefined;
    if (isDenied) denied.push(tool);
  }
  return denied;
}

/** Whether something that needs a review was not accepted, or the person broke off. */
export function leavesOpen(reviews: Reviews, { accepted, isComplete }: Answers): boolean {
  return (
    !isComplete &&
    (accepted.length === 0 ||
      reviews.some(({ name, isNeeded }) => isNeeded && !accepted.includes(name)))
  );
}
