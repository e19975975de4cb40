import { driftClasses } from '@mcpward/classifier';
import type { Change, Finding, Subject } from '@mcpward/model';
import type { Evidence } from '../dependency';
import { subjectKey } from '../subjects';

/** The subjects of the failing findings, but for those that serving the pin puts right. */
export function toWithhold(failing: ReadonlySet<Finding>, { news = [] }: Evidence): Subject[] {
  const fresh = new Set(news.flatMap(({ findings }) => findings));
  const altered = new Set(
    [...fresh].flatMap(({ change }) =>
      change && !isUndoneByPin(change) ? [subjectKey(change.subject)] : [],
    ),
  );
  const remains = (finding: Finding): boolean => {
    if (finding.change) return !isUndoneByPin(finding.change);
    // An attack in text never reaches the model, which reads the pinned text.
    if (finding.unreviewed) return false;
    // The pin passed this rule, so the fault lasts only where the server acts otherwise than pinned.
    return !fresh.has(finding) || altered.has(subjectKey(finding.subject));
  };
  return [...failing]
    .filter((finding) => finding.server !== '' && remains(finding))
    .map(({ subject }) => subject);
}

/** Of the server itself, only other code counts. */
function isUndoneByPin({ class: driftClass, subject, changesBehavior }: Change): boolean {
  const { beyondContract, undoneByPin } = driftClasses[driftClass];
  return subject.kind === 'server' ? !beyondContract : undoneByPin === true && !changesBehavior;
}
