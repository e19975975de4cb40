import { groupBy, type Concern, type Report, type Result } from '@mcpward/model';
import { abilities } from '@mcpward/model/internal';
import { describeHints, signatureOf } from './definition';
import { sourcesOf, type Passage } from './details';
import { concernOf, concernRank, inReadingOrder, isPower, nameOf, newToolOf } from './results';

/** One line of the first screen. Its strings are still raw. */
export interface Power {
  /** All of one server, rule and concern. */
  results: [Result, ...Result[]];
  what: string;
  /** What it is found on. Empty for a whole server. */
  names: string[];
  /** The most telling of its evidence. */
  glimpse: Passage[];
}

const headings: Partial<Record<Concern, string>> = {
  code: 'Code',
  security: 'Security findings',
  permission: 'Hints and permissions',
  flow: 'Flows',
  tool: 'New tools',
};

/** Up to this many new tools each get a line with their parameters, as one that runs code always does. */
const fewTools = 6;
const mostGlimpses = 3;
const mostParameters = 6;

/** The new powers under their headings, gravest first. */
export function powersOf({ results }: Report): [heading: string, powers: Power[]][] {
  const all = inReadingOrder(results.filter(isPower)).sort(
    (a, b) => concernRank(a) - concernRank(b),
  );
  const areFew = all.filter(({ labels }) => labels).length <= fewTools;
  const singles = all.map((result) => powerOf(result, areFew));
  const bySaying = merged(singles, ({ what }) => what);
  const powers = merged(bySaying, ({ names, what }) => (names.length > 0 ? names : what));
  return [...groupBy(powers, ({ results: [first] }) => headings[concernOf(first) ?? 'tool'] ?? '')];
}

/** Joins the powers of one server and rule that have the same evidence and the same key. */
function merged(powers: readonly Power[], keyOf: (power: Power) => unknown): Power[] {
  const groups = groupBy(powers, (power) => {
    const [{ server, id, status }] = power.results;
    return JSON.stringify([server, id, status, power.glimpse, keyOf(power)]);
  });
  return [...groups.values()].map(([first, ...others]) => {
    const all = [first, ...others];
    return {
      results: [...first.results, ...others.flatMap(({ results }) => results)],
      what: [...new Set(all.map(({ what }) => what))].join('; '),
      names: [...new Set(all.flatMap(({ names }) => names))],
      glimpse: first.glimpse,
    };
  });
}

/** The message of a flag that flipped goes on to spell out both values, which its meaning implies. */
function gistOf({ message, subject, actual }: Result): string {
  return subject.kind === 'tool' && typeof actual === 'boolean'
    ? message.replace(/: .*/, '')
    : message;
}

function powerOf(result: Result, areFew: boolean): Power {
  const { labels = [], subject, evidence, decoded = evidence } = result;
  const [gravest] = labels;
  const tool = newToolOf(result);
  const results: Power['results'] = [result];
  if (!gravest || !tool) {
    const words: Passage[] = decoded ? [{ kind: 'text', label: 'matched', text: decoded }] : [];
    const glimpse = [...sourcesOf(result), ...words].slice(0, mostGlimpses);
    const isWhole = subject.kind === 'server' || subject.kind === 'extension';
    return { results, what: gistOf(result), names: isWhole ? [] : [nameOf(subject)], glimpse };
  }
  if (!areFew && gravest.name !== 'runs-code') {
    const what = `can ${abilities[gravest.name]}${gravest.source === 'hint' ? ', by a hint' : ''}`;
    return { results, what, names: [subject.name], glimpse: [] };
  }
  return {
    results,
    what: `can ${labels.map(({ name }) => abilities[name]).join(', ')} (${describeHints(tool)})`,
    names: [subject.name + signatureOf(tool, mostParameters)],
    glimpse:
      gravest.source === 'text' ? [{ kind: 'text', label: 'says', text: gravest.evidence }] : [],
  };
}
