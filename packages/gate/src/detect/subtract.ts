import type { Finding } from '@mcpward/model';
import { subjectKey } from '../subjects';

/** Two faults with one key are the same fault. */
export type Key = (fault: Finding) => string;

/** The faults that are not known. Each known one excuses one, by the first key that finds it a match. */
export function subtract(
  faults: readonly Finding[],
  known: readonly Finding[],
  [key, ...looser]: readonly Key[],
): readonly Finding[] {
  if (!key || faults.length === 0 || known.length === 0) return faults;
  return subtract(unmatched(faults, known, key), unmatched(known, faults, key), looser);
}

function unmatched(these: readonly Finding[], those: readonly Finding[], key: Key): Finding[] {
  const counts = new Map<string, number>();
  for (const text of those.map(key)) counts.set(text, (counts.get(text) ?? 0) + 1);
  return these.filter((fault) => {
    const text = key(fault);
    const left = counts.get(text) ?? 0;
    counts.set(text, left - 1);
    return left <= 0;
  });
}

export const byWords: Key = ({ id, severity, subject, message, evidence }) =>
  JSON.stringify([id, severity, subjectKey(subject), message, evidence]);

export const byPlace: Key = ({ id, severity, subject, pointer }) =>
  JSON.stringify([id, severity, subjectKey(subject), pointer]);
