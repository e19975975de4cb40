import { groupBy, type Report } from '@mcpward/model';
import { isFinding, levelOf, nameOf, riskiestFirst, type Level } from './results';

/** All that one rule found at one level. */
export interface Tally {
  level: Level;
  id: string;
  count: number;
  /** What it was found on, each once, as the server wrote it. */
  subjects: string[];
}

/** Up to this many findings can be taken in without a count by rule. */
const fewFindings = 20;

export function isLong({ results }: Pick<Report, 'results'>): boolean {
  return results.filter(isFinding).length > fewFindings;
}

/** The findings by rule, riskiest first. */
export function talliesOf({ results, servers }: Report): Tally[] {
  const findings = riskiestFirst(results.filter(isFinding));
  return [...groupBy(findings, (result) => `${levelOf(result)} ${result.id}`).values()].map(
    (group) => {
      const subjects = group.map(({ server, subject }) => {
        if (subject.kind === 'server') return servers.length > 1 ? server : 'the server';
        return servers.length > 1 ? `${server}/${nameOf(subject)}` : nameOf(subject);
      });
      const [first] = group;
      return {
        level: levelOf(first),
        id: first.id,
        count: group.length,
        subjects: [...new Set(subjects)],
      };
    },
  );
}
