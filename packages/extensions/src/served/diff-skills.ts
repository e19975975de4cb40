import { entriesOf, type Change, type Contract } from '@mcpward/model';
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
  const unread = new Set(
    entriesOf(after, 'file')
      .map(({ subject }) => subject.name)
      .filter((uri) => !now.has(uri)),
  );
  const remainsOf = (change: Change): Change[] => {
    const { subject, pointer } = change;
    if (subject.kind === 'file') {
      if (explained.has(subject.name)) return [];
      const isHarmless = change.class !== 'feature_removed' && !unread.has(subject.name);
      const message = 'differs only in its spacing, line ends or media type';
      return [isHarmless ? { class: 'metadata_changed', subject, pointer, message } : change];
    }
    // A file that comes or goes is a change of its own.
    if (pointer === '/resources' && change.class === 'metadata_changed' && fine.length > 0)
      return [];
    const isSaid =
      pointer === '/frontmatter'
        ? old.unconfirmed.has(subject.name) === now.unconfirmed.has(subject.name)
        : pointer === '' && (change.class !== 'feature_added' || !old.has(subject.name));
    return isSaid && explained.has(subject.name) ? [] : [change];
  };
  return [...coarse.flatMap(remainsOf).map((change) => ({ change })), ...fine];
}
