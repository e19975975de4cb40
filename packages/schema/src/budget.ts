import { isContainer } from '@mcpward/model/internal';

/** One part of a question has no known answer. The rest may still settle it. */
export class Doubt extends Error {}

class OutOfSteps extends Error {}

const stepsPerQuestion = 2_000_000;
const deepestNesting = 256;
/** Low enough that the call stack, whose size varies, never runs out first. */
const deepestRecursion = 400;
const tooDeep = 'the schema or value is nested too deeply';

export interface Undecided {
  verdict: 'undecided';
  /** Why, as a clause in lower case. */
  reason: string;
}

/** Bounds work by counting steps, so that an answer never depends on the speed of the machine. */
export class Budget {
  private left = stepsPerQuestion;
  private depth = 0;

  spend(steps = 1): void {
    this.left -= steps;
    if (this.left < 0) throw new OutOfSteps('the schema is too complex for the step budget');
  }

  /** One level of a recursion. A chain of references can be very deep, though its JSON is flat. */
  deeper<Result>(work: () => Result): Result {
    if (this.depth >= deepestRecursion) throw new OutOfSteps(`${tooDeep} for the step budget`);
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }

  grant(steps: number): void {
    this.left += steps;
  }

  /** Refuses JSON that is too deep or too large to recur over, as a cyclic object is. */
  admit(value: unknown): void {
    let level = [value].filter(isContainer);
    for (let depth = 0; level.length > 0; depth++) {
      if (depth > deepestNesting) throw new Doubt(tooDeep);
      this.spend(level.length);
      const below: typeof level = [];
      for (const container of level)
        for (const member of Object.values(container)) if (isContainer(member)) below.push(member);
      level = below;
    }
  }

  /** Answers one question with a full budget, or says why it could not. */
  answer<Answer>(question: () => Answer): Answer | Undecided {
    this.left = stepsPerQuestion;
    try {
      return question();
    } catch (error) {
      if (error instanceof Doubt || error instanceof OutOfSteps) {
        return { verdict: 'undecided', reason: error.message };
      }
      // The parser of patterns is not ours, and knows no budget.
      if (error instanceof RangeError) return { verdict: 'undecided', reason: tooDeep };
      throw error;
    }
  }
}

/** The result of an attempt, or the doubt that stopped it. */
export function orDoubt<Result>(attempt: () => Result): Result | Doubt {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Doubt) return error;
    throw error;
  }
}

/** The first success among the options. A doubt about one of them matters only if none succeeds. */
export function firstOf<Option, Result>(
  options: Iterable<Option>,
  attempt: (option: Option) => Result | false | undefined,
): Result | undefined {
  let doubt: Doubt | undefined;
  for (const option of options) {
    const result = orDoubt(() => attempt(option));
    if (result instanceof Doubt) doubt ??= result;
    else if (result) return result;
  }
  if (doubt) throw doubt;
  return undefined;
}
