import { canonicalProse } from '@mcpward/canonicalize/internal';
import { asObject, groupBy, stableJson } from '@mcpward/model';
import { both, type Pair } from './difference';
import { overlap, pairByScore } from './pairing';
import { wordsOf } from './wording';

/** A tool, prompt, argument or property that only one version has. */
export interface Named {
  name: string;
  definition: unknown;
}

type Clue = (candidates: Pair<Named[]>) => Pair<Named>[];

/** Past this many pairs, comparing each with each would no longer be linear enough. */
const mostPairsToScore = 2_500;
const mostWordsInAffix = 4;
/** A word in more descriptions than this is the server's boilerplate. */
const mostUsesOfWord = 4;

/** For each version, the name that an entry probably has in the other. */
export function findRenames(candidates: Pair<Named[]>): Pair<Map<string, string>> {
  const renames = { before: new Map<string, string>(), after: new Map<string, string>() };
  for (const clue of clues) {
    const open = both(candidates, (all, version) =>
      all.filter(({ name }) => !renames[version].has(name)),
    );
    if (open.before.length === 0 || open.after.length === 0) break;
    for (const { before, after } of clue(open)) {
      if (renames.before.has(before.name) || renames.after.has(after.name)) continue;
      renames.before.set(before.name, after.name);
      renames.after.set(after.name, before.name);
    }
  }
  return renames;
}

/** Strongest first. */
const clues: Clue[] = [
  uniqueBy(({ name }) => wordsOf(name).join('')),
  sharedAffix,
  uniqueBy(({ definition }) => stableJson({ ...asObject(definition), name: undefined })),
  uniqueBy(descriptionOf),
  similarity,
];

/** Pairs the entries that are alone, in each version, in having some key. */
function uniqueBy(keyOf: (entry: Named) => string): Clue {
  return (candidates) => {
    const groups = both(candidates, (entries) => groupBy(entries, keyOf));
    return [...groups.before].flatMap(([key, [before, ...rivals]]) => {
      const [after, ...others] = groups.after.get(key) ?? [];
      const isUnique = key !== '' && rivals.length + others.length === 0;
      return after && isUnique ? [{ before, after }] : [];
    });
  };
}

/** Several names that gained, lost or swapped the same prefix or suffix, as behind a gateway. */
function sharedAffix(candidates: Pair<Named[]>): Pair<Named>[] {
  const cuts = both(candidates, (entries) => groupBy(entries.flatMap(cutsOf), ({ stem }) => stem));
  const pairs = [...cuts.before].flatMap(([stem, olds]) => {
    const news = cuts.after.get(stem) ?? [];
    // A stem that many names share says nothing.
    if (olds.length * news.length > 16) return [];
    return olds.flatMap((before) => news.map((after) => ({ before, after })));
  });
  const plausible = pairs.filter(
    ({ before, after }) =>
      before.affix === '' || after.affix === '' || alike(before.entry, after.entry),
  );
  return [...groupBy(plausible, ({ before, after }) => `${before.affix}/${after.affix}`).values()]
    .filter((group) => group.length > 1)
    .sort((a, b) => b.length - a.length)
    .flatMap((group) => group.map((pair) => both(pair, ({ entry }) => entry)));
}

/** A name cut into a stem and a prefix or suffix, which may be empty. */
interface Cut {
  entry: Named;
  stem: string;
  affix: string;
}

function cutsOf(entry: Named): Cut[] {
  const words = wordsOf(entry.name);
  const cut = (stem: string[], affix: string): Cut => ({ entry, stem: stem.join(' '), affix });
  const sizes = words.slice(1, mostWordsInAffix + 1).map((_, index) => index + 1);
  return [
    cut(words, ''),
    ...sizes.map((size) => cut(words.slice(size), `${words.slice(0, size).join(' ')} *`)),
    ...sizes.map((size) => cut(words.slice(0, -size), `* ${words.slice(-size).join(' ')}`)),
  ];
}

function similarity(candidates: Pair<Named[]>): Pair<Named>[] {
  if (candidates.before.length * candidates.after.length > mostPairsToScore) return [];
  const uses = groupBy(
    [...candidates.before, ...candidates.after].flatMap((entry) => [...textOf(entry)]),
    String,
  );
  const profiles = both(candidates, (entries) =>
    entries.map((entry) => ({
      entry,
      name: new Set(wordsOf(entry.name)),
      text: new Set(
        [...textOf(entry)].filter((word) => (uses.get(word)?.length ?? 0) <= mostUsesOfWord),
      ),
      shape: shapeOf(entry),
    })),
  );
  return pairByScore(profiles, ({ before, after }) => {
    const text = overlap(before.text, after.text);
    const score = 2 * text + overlap(before.name, after.name) + overlap(before.shape, after.shape);
    return score >= 1.9 || (text >= 0.7 && score >= 1.6) ? score : 0;
  }).map((pair) => both(pair, ({ entry }) => entry));
}

/** The parameters of a tool, or the type of a property. */
function shapeOf({ definition }: Named): Set<string> {
  const { inputSchema, type } = asObject(definition);
  return new Set(
    typeof type === 'string' ? [type] : Object.keys(asObject(asObject(inputSchema).properties)),
  );
}

function alike(a: Named, b: Named): boolean {
  return descriptionOf(a) === descriptionOf(b) || overlap(textOf(a), textOf(b)) >= 0.8;
}

function textOf(entry: Named): Set<string> {
  return new Set(wordsOf(descriptionOf(entry)));
}

function descriptionOf({ definition }: Named): string {
  const { description } = asObject(definition);
  return typeof description === 'string' ? canonicalProse(description) : '';
}
