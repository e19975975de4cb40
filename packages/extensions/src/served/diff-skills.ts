import type { Change, Contract } from '@mcpward/model';
import { diffExtensions, type FileChange } from '../compare/diff-extensions';
import { pinExtension } from '../pin/pin';
import { ServedSkills } from './served-skills';

type Refined = Pick<FileChange, 'change' | 'newText'>;

/**
 * What the changes to a server's skills mean to the agent. `coarse` are those that the classifier found
 * in their entries and files, and each is kept unless a finer one takes its place.
 */
export async function diffServedSkills(
  before: Contract,
  after: Contract,
  coarse: readonly Change[],
): Promise<Refined[]> {
  const touched = new Set(coarse.map(({ subject }) => subject.name));
  const [old, now] = [new ServedSkills(before), new ServedSkills(after)];
  const pinOf = (skills: ServedSkills): ReturnType<typeof pinExtension> => {
    const isTouched = (path: string): boolean => touched.has(skills.subjectAt(path)?.name ?? '');
    const files = skills.extension.files.filter(({ path }) => isTouched(path));
    return pinExtension({ files, leftOut: [] });
  };
  const fine = diffExtensions(await pinOf(old), await pinOf(now), now.extension).map(
    ({ change, newText }): Refined => {
      const { name } = change.subject;
      const subject = now.subjectAt(name) ?? old.subjectAt(name) ?? change.subject;
      return { change: { ...change, subject }, newText };
    },
  );

  const explained = new Set(fine.map(({ change }) => change.subject.name));
  const isSaid = ({ class: driftClass, subject: { kind, name }, pointer }: Change): boolean => {
    if (pointer === '/resources') return driftClass === 'metadata_changed' && fine.length > 0;
    if (!explained.has(name)) return false;
    if (kind === 'file') return true;
    if (pointer === '/frontmatter') return old.unconfirmed.has(name) === now.unconfirmed.has(name);
    // A skill comes and goes with its SKILL.md, unless another skill has that among its files.
    if (driftClass === 'feature_added') return !old.has(name);
    return driftClass === 'feature_removed' && !now.has(name);
  };
  const softened = (change: Change): Change => {
    const { subject, pointer } = change;
    const isHarmless = subject.kind === 'file' && old.has(subject.name) && now.has(subject.name);
    const message = 'differs only in its spacing, line ends or media type';
    return isHarmless ? { class: 'metadata_changed', subject, pointer, message } : change;
  };
  const kept = coarse.filter((change) => !isSaid(change));
  return [...kept.map((change) => ({ change: softened(change) })), ...fine];
}
