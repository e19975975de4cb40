import { groupBy, stringifyJson, type Result } from '@mcpward/model';
import { isEdit } from '../text/word-diff';
import { detailsOf, type Detail } from './details';
import { levelOf, inReadingOrder } from './results';

/** One result, or the same result on several subjects of one server. */
export interface Entry {
  /** The first of the results, which the details are of. */
  result: Result;
  details: Detail[];
  /** The names of all the subjects. */
  names: string[];
}

const fewestToFold = 3;

/** An edit this long means the same wherever it is made. A shorter one depends on its sentence. */
const selfContainedEdit = 30;

/** An entry for each result, in reading order. */
export function listEntries(results: readonly Result[], verbose = false): Entry[] {
  return inReadingOrder(results).map((result) => ({
    result,
    details: detailsOf(result, verbose),
    names: [result.subject.name],
  }));
}

/** Like `listEntries`, but a result that repeats over many subjects is one entry. */
export function foldEntries(results: readonly Result[]): Entry[] {
  return [...groupBy(listEntries(results), foldingKey).values()].flatMap((group) => {
    const names = [...new Set(group.map(({ result }) => result.subject.name))];
    const fewest = group[0].result.status === 'skip' ? 2 : fewestToFold;
    return names.length < fewest ? group : [{ ...group[0], names }];
  });
}

/** Everything that the entry says, but for its subject and its examples: folding hides no text. */
function foldingKey({ result, details }: Entry): string {
  const { server, id, subject, message, risk } = result;
  const content = details.map((detail) => {
    if (!('pieces' in detail)) return detail.isExample ? detail.label : detail;
    const edits = detail.pieces.filter(isEdit);
    const standAlone = edits.every(
      ({ removed, added }) => (removed + added).length >= selfContainedEdit,
    );
    return standAlone && edits.length > 0 ? edits : detail.pieces;
  });
  return stringifyJson([
    server,
    id,
    levelOf(result),
    risk,
    subject.kind,
    message,
    result.case,
    content,
  ]);
}

/** The entries of each subject, or of each set of subjects, in the order of their first. */
export function bySubject(entries: readonly Entry[]): [Entry, ...Entry[]][] {
  const keyOf = ({ result: { server, subject }, names }: Entry): string =>
    JSON.stringify([server, subject.kind, subject.kind === 'server' ? [] : names]);
  return [...groupBy(entries, keyOf).values()];
}

/** The subject whose evidence a folded entry shows, if that of the others may differ. */
export function exampleOf({ result, details, names }: Entry): string | undefined {
  const varies = details.some((detail) => 'pieces' in detail || detail.isExample);
  return names.length > 1 && varies ? result.subject.name : undefined;
}
