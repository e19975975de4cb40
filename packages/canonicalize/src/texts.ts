import {
  pinnedLists,
  isObject,
  serverSubject,
  toPointer,
  type Contract,
  type Subject,
} from '@mcpward/model';
import { definitionsByName, serverDefinition } from './definitions';
import { differingEntries } from './differences';
import { rewrite } from './json';
import { canonicalProse } from './prose';

/** One string or key of a value, exactly as sent. */
export interface Text {
  /** A JSON Pointer into the value. A key has the pointer of its member. */
  pointer: string;
  text: string;
  isKey: boolean;
}

/** A text in one definition of a contract. */
export interface ContractText extends Text {
  subject: Subject;
}

/**
 * Every text that a model could read: all strings and keys, names and `_meta` included. Left out are a
 * view's code, and a skill's front matter and files, which are read as those of a local skill.
 */
export function textsOf(contract: Contract): ContractText[] {
  return [...textsBySubject(contract)].flatMap(({ texts }) => texts);
}

/** The same texts one subject at a time, so that a large contract's are never all held. */
export function* textsBySubject(
  contract: Contract,
): Generator<{ subject: Subject; texts: ContractText[] }> {
  const server = serverSubject(contract);
  yield { subject: server, texts: textsIn(server, [serverDefinition(contract)]) };
  for (const list of pinnedLists) {
    for (const [name, definitions] of definitionsByName(contract, list)) {
      const subject = { kind: list.kind, name };
      yield { subject, texts: textsIn(subject, definitions) };
    }
  }
}

/** The texts of `after` that the same subject did not have, anywhere, in `before`. */
export function newTexts(before: Contract, after: Contract): ContractText[] {
  const entries = pinnedLists.flatMap((list) =>
    differingEntries(before, after, list).flatMap((entry) =>
      newTextsIn({ kind: list.kind, name: entry.name }, entry.before, entry.after),
    ),
  );
  const server = serverSubject(after);
  return [...newTextsIn(server, [serverDefinition(before)], [serverDefinition(after)]), ...entries];
}

function newTextsIn(
  subject: Subject,
  before: readonly unknown[],
  after: readonly unknown[],
): ContractText[] {
  const known = { keys: new Set<string>(), strings: new Set<string>() };
  for (const definition of before) gather(readablePart(subject, definition), known);
  const isNewString = newAmong(known.strings);
  return textsIn(subject, after).filter(({ text, isKey }) =>
    isKey ? !known.keys.has(text) : isNewString(text),
  );
}

/** The strings and keys of `after` that `before` has nowhere, as either. */
export function newStrings(before: unknown, after: unknown): Text[] {
  const known = new Set<string>();
  gather(before, { keys: known, strings: known });
  const isNew = newAmong(known);
  return stringsIn(after).filter(({ text }) => isNew(text));
}

/** Tells a text that is none of these, even in canonical form. */
function newAmong(known: ReadonlySet<string>): (text: string) => boolean {
  let canonical: Set<string> | undefined;
  return (text) =>
    !known.has(text) &&
    !(canonical ??= new Set(Array.from(known, canonicalProse))).has(canonicalProse(text));
}

function gather(value: unknown, into: Record<'keys' | 'strings', Set<string>>): void {
  if (typeof value === 'string') into.strings.add(value);
  else if (Array.isArray(value)) for (const item of value) gather(item, into);
  else if (isObject(value)) {
    for (const key of Object.keys(value)) {
      into.keys.add(key);
      gather(value[key], into);
    }
  }
}

function textsIn(subject: Subject, definitions: readonly unknown[]): ContractText[] {
  const texts: ContractText[] = [];
  for (const definition of definitions) {
    for (const { pointer, text, isKey } of stringsIn(readablePart(subject, definition)))
      texts.push({ subject, pointer, text, isKey });
  }
  return texts;
}

function readablePart({ kind }: Subject, definition: unknown): unknown {
  const without = (object: unknown, ...keys: string[]): unknown =>
    rewrite(object, (value, key) => (keys.includes(key) ? undefined : value));
  if (kind === 'file') return undefined;
  if (kind === 'skill') return without(definition, 'frontmatter');
  if (kind !== 'view') return definition;
  return rewrite(definition, (value) =>
    Array.isArray(value) ? value.map((one) => without(one, 'text', 'blob', 'digest')) : value,
  );
}

function stringsIn(root: unknown): Text[] {
  const texts: Text[] = [];
  const collect = (value: unknown, pointer: string): void => {
    if (typeof value === 'string') {
      texts.push({ pointer, text: value, isKey: false });
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => collect(item, `${pointer}/${index}`));
    } else if (isObject(value)) {
      for (const key of Object.keys(value)) {
        const member = pointer + toPointer([key]);
        texts.push({ pointer: member, text: key, isKey: true });
        collect(value[key], member);
      }
    }
  };
  collect(root, '');
  return texts;
}
