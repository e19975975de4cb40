import type { Act, Language } from './act';
import { Machine, type Interpreter, type Surroundings, type Unit } from './machine';

import { interpreterOf } from './script/interpret';
import { interpretShell } from './shell/interpret';
import { skim } from './skim';
import type { Value } from './value';

const interpreters: Record<Language, Interpreter> = {
  shell: interpretShell,
  python: interpreterOf('python'),
  javascript: interpreterOf('javascript'),
  powershell: skim,
  other: skim,
};

/** All that a piece of code may do, with the bundled files that it runs or imports. */
export interface Trace {
  acts: readonly Act[];
  printed: Value;
  followed: ReadonlySet<string>;
  absent: ReadonlySet<string>;

  consultsEvent: boolean;
  steps: number;
}

/** A few seconds' work, and enough for a bundled script of several megabytes. */
export const MOST_STEPS = 4_000_000;

/** Follows code without running any of it. */
export function trace(
  unit: Unit,
  language: Language,
  surroundings: Surroundings,
  mostSteps = MOST_STEPS,
): Trace {
  const machine = new Machine(unit, interpreters, surroundings, mostSteps);
  const printed = machine.capture(() => {
    try {
      machine.follow(unit, language);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      machine.note({ kind: 'unread', why: 'nesting' });
    }
  });
  const { acts, followed, absent, consultsEvent, steps } = machine;
  return { acts, printed, followed, absent, consultsEvent, steps };
}
