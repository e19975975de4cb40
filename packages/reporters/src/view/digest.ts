import { groupBy, type Result } from '@mcpward/model';
import { clip } from '../text/clip';
import { describeHints, fieldText, signatureOf } from './definition';
import { inReadingOrder, isPower, newToolOf, riskiestFirst } from './results';

/** All the findings of one subject, or of several that read alike, in a line. Its strings are still raw. */
export interface Digest {
  /** Riskiest first. */
  results: [Result, ...Result[]];
  names: string[];
  /** What the gravest of them say. */
  summary: string;
  /** How many findings of a subject the summary leaves out. */
  more: number;
}

export const sections = ['New tools', 'Breaks callers', 'Rewritten text', 'Other changes'] as const;

export type Section = (typeof sections)[number];

const mostMessages = 2;
const mostParameters = 5;
const longestOpening = 100;

export function sectionOf(result: Result): Section {
  if (newToolOf(result)) return 'New tools';
  if (result.concern === 'breaking') return 'Breaks callers';
  return result.concern === 'text' ? 'Rewritten text' : 'Other changes';
}

/** Each subject once, in the first section that it belongs to, and server by server. */
export function digestsOf(results: readonly Result[]): [Section, Digest[]][] {
  const subjects = groupBy(inReadingOrder(results), ({ server, subject: { kind, name } }) =>
    JSON.stringify([server, kind, kind === 'server' ? '' : name]),
  );
  const bySection = groupBy([...subjects.values()].map(digestOf), ({ section }) => section);
  return sections.flatMap((section): [Section, Digest[]][] => {
    const byServer = groupBy(bySection.get(section) ?? [], ({ results: [{ server }] }) => server);
    const digests = [...byServer.values()].flat();
    return digests.length > 0
      ? [[section, section === 'New tools' ? digests : merged(digests)]]
      : [];
  });
}

function digestOf(own: [Result, ...Result[]]): Digest & { section: Section } {
  // The first screen has named the powers already, so one is told again only to explain a failure.
  const rank = (result: Result): number =>
    4 * sections.indexOf(sectionOf(result)) +
    2 * Number(result.status !== 'fail') +
    Number(isPower(result));
  const [first = own[0], ...others] = own.toSorted((a, b) => rank(a) - rank(b));
  const [worst = first, ...rest] = riskiestFirst(own);
  const tool = newToolOf(first);
  const section = sectionOf(first);
  const said = [
    first,
    ...others.filter((one) => sectionOf(one) === section && !isPower(one)),
  ].slice(0, mostMessages);
  const opening = fieldText(tool?.description).trim().replace(/\s+/g, ' ');
  return {
    section,
    results: [worst, ...rest],
    names: [first.subject.name],
    summary: tool
      ? `${signatureOf(tool, mostParameters)} [${describeHints(tool)}] ${clip(opening, longestOpening)}`
      : said.map(({ message }) => message).join('; '),
    more: own.length - said.length,
  };
}

function merged(digests: readonly Digest[]): Digest[] {
  const alike = groupBy(digests, ({ results: [{ server, subject, status }], summary, more }) =>
    JSON.stringify([server, subject.kind, status, summary, more]),
  );
  return [...alike.values()].map(([first, ...others]) => ({
    ...first,
    results: [...first.results, ...others.flatMap(({ results }) => results)],
    names: [first, ...others].flatMap(({ names }) => names),
  }));
}
