import { entriesOf, manifestOf, type Content, type Contract } from '@mcpward/model';
import { withoutProvedClaims } from '@mcpward/model/internal';

/**
 * A contract whose skills keep only the digests that their files do not bear out. A saved result of
 * `skills/list` has no files, so it takes those that it lists from the other side.
 */
export function withListedFiles(contract: Contract, other: Contract): Contract {
  if (entriesOf(contract, 'skill').length === 0) return contract;
  const listed = new Set(
    entriesOf(contract, 'skill').flatMap(({ subject, definition }) => [
      subject.name,
      ...manifestOf(definition).map(({ uri }) => uri),
    ]),
  );
  const held = contract.skillFiles
    ? entriesOf(contract, 'file')
    : entriesOf(other, 'file').filter(({ subject }) => listed.has(subject.name));
  const files = new Map(held.map(({ subject, definition }) => [subject.name, definition]));
  return {
    ...contract,
    skills: contract.skills?.map((skill) => withoutProvedClaims(skill, files)),
    skillFiles: held.map(({ definition }) => definition as Content),
  };
}
