import { groupBy } from '@mcpward/model';
import type { Bump, Release, ReleaseChange } from '@mcpward/model/internal';
import { clip } from '../text/clip';
import { inertJson } from '../text/inert';
import { kindNames } from '../view/results';
import { prose } from './escape';
import { longestCell, shortCode } from './parts';

const headings: Partial<Record<Bump, string>> = {
  major: 'Breaking changes',
  minor: 'Additions',
  patch: 'Other changes',
};

const mostNames = 10;

/** Release notes in Markdown, for an author to edit. */
export function formatRelease({ bump, changes }: Release): string {
  const servers = groupBy(changes, ({ server }) => server);
  const blocks = [...servers].flatMap(([server, own]) => [
    ...(servers.size > 1 ? [`## ${shortCode(server)}: ${own[0].bump}`] : []),
    ...[...groupBy(own, (change) => change.bump)].flatMap(([step, some]) => [
      `### ${headings[step] ?? step}`,
      itemsOf(some).join('\n'),
    ]),
  ]);
  const opening = `Version bump: **${bump}**${changes.length > 0 ? '' : '. Nothing has changed.'}`;
  return `${[opening, ...blocks].join('\n\n')}\n`;
}

/** What several subjects share is said once, and what one subject has is said together. */
function itemsOf(changes: readonly ReleaseChange[]): string[] {
  const alike = groupBy(changes, ({ subject, message, summary }) =>
    JSON.stringify([subject.kind, message, summary]),
  );
  return [...groupBy([...alike.values()], subjectsOf)].map(([subjects, groups]) => {
    const sentences = groups.map(([first, another]) => sentenceOf(first, !another));
    return sentences.length > 1
      ? [`- ${subjects}:`, ...sentences].join('\n  - ')
      : `- ${subjects}: ${sentences.join('')}`;
  });
}

function subjectsOf(group: readonly [ReleaseChange, ...ReleaseChange[]]): string {
  const { kind } = group[0].subject;
  if (kind === 'server' || kind === 'extension') return `The ${kind}`;
  const names = [...new Set(group.map(({ subject }) => shortCode(subject.name)))];
  const shown = kind === 'resource' ? names.slice(0, mostNames) : names;
  const rest = names.length > shown.length ? ` and ${names.length - shown.length} more` : '';
  return `${kind === 'tool' ? '' : `${kindNames[kind]} `}${shown.join(', ')}${rest}`;
}

function sentenceOf({ message, summary, witness }: ReleaseChange, isAlone: boolean): string {
  const fate = witness?.side === 'input' ? 'now rejected' : 'now possible';
  return [
    prose(message),
    summary ? `. ${prose(clip(summary, longestCell))}` : '',
    witness && isAlone ? ` (${fate}: ${shortCode(inertJson(witness.value))})` : '',
  ].join('');
}
