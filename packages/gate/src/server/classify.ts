import { newTexts } from '@mcpward/canonicalize/internal';
import { labelTool } from '@mcpward/checks-poisoning';
import { diffComparable } from '@mcpward/classifier/internal';
import type { Comparable } from '@mcpward/classifier/partial';
import { asObject, groupBy, type Change, type Finding } from '@mcpward/model';
import type { Comparison } from '../dependency';
import { changeFinding } from '../own-rules';
import { subjectKey } from '../subjects';
import { shareOut } from './new-text';

/** A finding for each change, with the new strings that it brings. */
export async function classify(
  name: string,
  sides: Comparable,
): Promise<Pick<Comparison, 'findings' | 'isInNewText'>> {
  const texts = groupBy(newTexts(sides.before.contract, sides.after.contract), ({ subject }) =>
    subjectKey(subject),
  );
  const all = diffComparable(sides);
  const changes = all.filter((change) => !isAboutSkill(change));
  const newText = new Map(
    [...groupBy(changes, ({ subject }) => subjectKey(subject))].flatMap(([key, ofSubject]) => [
      ...shareOut(texts.get(key) ?? [], ofSubject),
    ]),
  );
  return {
    findings: [
      ...changes.map((change) => ({
        ...changeFinding(name, change),
        ...powersOf(change),
        newText: newText.get(change),
      })),
      ...(await skillFindings(name, sides, all.filter(isAboutSkill))),
    ],
    isInNewText: ({ subject, pointer }) =>
      texts.get(subjectKey(subject))?.some((text) => text.pointer === pointer) ?? false,
  };
}

function isAboutSkill({ subject }: Change): boolean {
  return subject.kind === 'skill' || subject.kind === 'file';
}

async function skillFindings(
  name: string,
  { before, after }: Comparable,
  coarse: readonly Change[],
): Promise<Finding[]> {
  if (coarse.length === 0) return [];
  const { diffServedSkills } = await import('@mcpward/extensions/served');
  const changes = await diffServedSkills(before.contract, after.contract, coarse);
  return changes.map(({ change, newText }) => ({
    ...changeFinding(name, change),
    newText: newText ? [{ pointer: '/text', text: newText }] : undefined,
  }));
}

function powersOf({ class: driftClass, after }: Change): Pick<Finding, 'concern' | 'labels'> {
  const labels = driftClass === 'tool_added' ? labelTool(asObject(after)) : [];
  return labels.length > 0 ? { concern: 'tool', labels } : {};
}
