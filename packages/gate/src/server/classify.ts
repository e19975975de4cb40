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
export function classify(
  name: string,
  sides: Comparable,
): Pick<Comparison, 'findings' | 'isInNewText'> {
  const texts = groupBy(newTexts(sides.before.contract, sides.after.contract), ({ subject }) =>
    subjectKey(subject),
  );
  const changes = diffComparable(sides);
  const newText = new Map(
    [...groupBy(changes, ({ subject }) => subjectKey(subject))].flatMap(([key, ofSubject]) => [
      ...shareOut(texts.get(key) ?? [], ofSubject),
    ]),
  );
  return {
    findings: changes.map((change) => ({
      ...changeFinding(name, change),
      ...powersOf(change),
      newText: newText.get(change),
    })),
    isInNewText: ({ subject, pointer }) =>
      texts.get(subjectKey(subject))?.some((text) => text.pointer === pointer) ?? false,
  };
}

function powersOf({ class: driftClass, after }: Change): Pick<Finding, 'concern' | 'labels'> {
  const labels = driftClass === 'tool_added' ? labelTool(asObject(after)) : [];
  return labels.length > 0 ? { concern: 'tool', labels } : {};
}
