import { Doubt } from '../budget';
import { sizeOf } from '../json';
import { isFact, type Term } from '../terms/terms';
import { widerFormats } from '../text/formats';
import { TextSearch } from '../text/shortest-text';
import { atomsOf, excludedValues, refuseHuge, sizeRange } from './facts';
import type { Found, Search } from './search';

const plainTexts = ['a', 'b', 'c', 'x'];

/** A string of which the facts are true: a realistic one if it fits, or else the shortest. */
export function findString(solver: Search, facts: Term[]): Found | undefined {
  const { least, most } = sizeRange(facts);
  const formats = atomsOf(facts, 'format', true);
  if (least > most || formatsContradict(facts)) return undefined;
  const fits = (text: string): boolean => facts.every((fact) => solver.accepts(fact, text));
  const fitting = (texts: string[]): string | undefined => {
    for (const text of texts) {
      for (const padded of paddings(solver, text, least)) if (fits(padded)) return padded;
    }
    return undefined;
  };

  const guess = fitting(
    formats.length > 0 ? formats.flatMap(({ format }) => format.samples) : plainTexts,
  );
  if (guess !== undefined) return { value: guess };

  const within = (search: TextSearch): string | undefined => {
    const short = search.shortest(1, most);
    if (short === undefined) return least === 0 ? search.shortest(0, 0) : undefined;
    return sizeOf(short) >= least ? short : (fitting([short]) ?? search.shortest(least, most));
  };
  // A format's automaton is large, and the other facts may rule out every text without it.
  if (formats.length > 0) {
    const others = facts.filter((fact) => !isFact(fact, 'format'));
    if (within(searchFor(solver, others, 'possible')) === undefined) return undefined;
  }
  const possible = within(searchFor(solver, facts, 'possible'));
  if (possible === undefined) return undefined;
  const value = fits(possible) ? possible : within(searchFor(solver, facts, 'certain'));
  if (value !== undefined && fits(value)) return { value };
  throw new Doubt('a format and a pattern are too close to tell apart');
}

function formatsContradict(facts: Term[]): boolean {
  const denied = atomsOf(facts, 'format', false).map(({ name }) => name);
  return atomsOf(facts, 'format', true).some(({ name }) =>
    denied.some((other) => widerFormats.get(name) === other),
  );
}

/** The text made long enough by repeating one of its characters, the last first. */
function* paddings(solver: Search, text: string, least: number): Generator<string, void> {
  const characters = Array.from(text);
  const missing = least - characters.length;
  if (missing <= 0) {
    yield text;
    return;
  }
  refuseHuge(least, 'characters');
  for (const [index, character] of [...characters.entries()].reverse().slice(0, 20)) {
    solver.terms.budget.spend(missing >> 2);
    yield characters.with(index, character.repeat(missing + 1)).join('');
  }
}

/** Some formats are only bracketed by patterns: search all that may fit, or only what is sure to. */
function searchFor(solver: Search, facts: Term[], reach: 'possible' | 'certain'): TextSearch {
  const demands = [true, false].flatMap((holds) => {
    const bracket = holds === (reach === 'possible') ? 'wide' : 'narrow';
    const patterns = [
      ...atomsOf(facts, 'pattern', holds).map(({ source }) => source),
      ...atomsOf(facts, 'format', holds).map(({ format }) => format[bracket]),
    ];
    return patterns.map((pattern) => ({ automaton: solver.languages.automaton(pattern), holds }));
  });
  return new TextSearch(demands, excludedValues(facts).map(String), solver.terms.budget);
}
