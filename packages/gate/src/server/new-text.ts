import type { ContractText } from '@mcpward/canonicalize/internal';
import { isName, isVocabulary, pathTo } from '@mcpward/classifier/internal';
import { groupBy, parsePointer, type Change, type Result } from '@mcpward/model';

type NewText = NonNullable<Result['newText']>;

const imageData = /^data:image\/[\w+]{1,10};base64,[\w+/=]*$/;

/** Gives each new string of one subject to the change that prints it, unless that does so already. */
export function shareOut(
  texts: readonly ContractText[],
  changes: readonly [Change, ...Change[]],
): Map<Change, NewText> {
  const byPointer = new Map(changes.map((change) => [change.pointer, change]));
  // What a reference leads to lies outside the change that brought it.
  const additionsFirst = changes.toSorted((a, b) => Number('before' in a) - Number('before' in b));
  const ownerOf = ({ pointer }: ContractText): Change =>
    pathTo(pointer)
      .flatMap((above) => byPointer.get(above) ?? [])
      .at(-1) ??
    additionsFirst.find((change) => pathTo(change.pointer)[1] === pathTo(pointer)[1]) ??
    changes[0];

  const keys = new Set(texts.filter(({ isKey }) => isKey).map(({ text }) => text));
  const quoted = new Set(changes.flatMap(quotedBy));
  const unshown = texts.filter(
    (text) => !isStructure(text, keys) && !quoted.has(text.text) && !shows(ownerOf(text), text),
  );
  // A text is printed under the keys that lead to it, and a message may name those of its change.
  const labels = new Set([
    ...unshown.flatMap(({ pointer, isKey }) => pathTo(isKey ? parentOf(pointer) : pointer)),
    ...changes.flatMap(({ pointer, message }) =>
      pathTo(pointer).filter((above) => message.includes(parsePointer(above).at(-1) ?? '')),
    ),
  ]);
  const printed = unshown.filter(({ pointer, isKey }) => !(isKey && labels.has(pointer)));
  return new Map(
    [...groupBy(printed, ownerOf)].map(([change, own]) => [
      change,
      own.map(({ pointer, text, isKey }) => ({
        pointer: isKey ? parentOf(pointer) : pointer,
        text,
      })),
    ]),
  );
}

/** The words of the formats themselves, and those that only repeat a name. */
function isStructure(found: ContractText, keys: ReadonlySet<string>): boolean {
  const { subject, pointer, text, isKey } = found;
  if (isVocabulary(found)) return true;
  if (isKey) return false;
  if (/^\/(name|uri|uriTemplate)$/.test(pointer)) return text === subject.name;
  if (/\/required\/\d+$/.test(pointer)) return keys.has(text);
  if (pointer.endsWith('/$ref')) return text.startsWith('#/') && isName(text);
  return pointer.endsWith('/src') && imageData.test(text);
}

/** The string that a change of text prints, which may be a list of names. */
function quotedBy({ class: driftClass, after }: Change): string[] {
  return driftClass === 'description_changed' && typeof after === 'string'
    ? [after, ...after.split(', ')]
    : [];
}

function shows(change: Change, { pointer, text }: ContractText): boolean {
  const { before, after, message } = change;
  if (message.includes(`"${text}"`)) return true;
  if (change.class !== 'description_changed') return typeof before === 'string' && after === text;
  // A change of text prints its whole value.
  return typeof after === 'object' && pathTo(pointer).includes(change.pointer);
}

function parentOf(pointer: string): string {
  return pointer.slice(0, pointer.lastIndexOf('/'));
}
