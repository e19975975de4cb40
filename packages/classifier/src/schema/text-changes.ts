import { parsePointer } from '@mcpward/model';
import { both, evidence, otherThan, type Difference, type Pair } from '../difference';
import { pairUp } from '../pairing';
import { whatHappened, whatHappenedTo } from '../phrases';
import { pathTo } from '../pointers';
import { restates } from '../titles';
import { isName } from '../wording';
import type { Aligned } from './align';
import { definitionsIn } from './definitions';
import { isFlagOrMediaType, notesAt, notesIn, type Note } from './notes';
import type { Outline } from './outline';
import { nodeAt, nodesOf, propertiesOf, type Site } from './place';
import { labelOf, type Role } from './roles';
import { inBoth } from './steps';
import { unmatchedProperties } from './unmatched';

interface NoteChange {
  notes: Pair<Note | undefined>;
  /** What a message calls the thing that the note is about. */
  label: string;
  scope?: string;
}

/** The changes to descriptions and other notes, each compared by the place that it describes. */
export function textChanges(
  aligned: readonly Aligned[],
  outlines: Pair<Outline>,
  role: Role,
): Difference[] {
  const changes = [
    ...aligned.flatMap((at) =>
      changesAt(at).map((notes) => ({ notes, label: labelOf(role, at.path), scope: at.scope })),
    ),
    ...strayChanges(aligned, outlines, role),
  ];
  const once = new Map<string, NoteChange>();
  for (const change of changes) {
    const key = JSON.stringify(both(change.notes, (note) => note?.pointer));
    if (!once.has(key)) once.set(key, change);
  }
  return [...once.values()].flatMap(describe);
}

function changesAt({ groups, rest, isUntouched }: Aligned): Pair<Note | undefined>[] {
  if (isUntouched) return [];
  const all = [...groups, rest].map((group) => both(group, notesAt));
  // A note above a union is in each of its variants, and one of them may account for it.
  const settled = { before: new Set<string>(), after: new Set<string>() };
  const settle = (notes: Pair<Note[]>): Pair<Note[]> =>
    both(notes, (some, version) => {
      const open = some.filter(({ pointer }) => !settled[version].has(pointer));
      for (const { pointer } of open) settled[version].add(pointer);
      return open;
    });
  for (const notes of all) settle(kept(notes));
  return all.flatMap((notes) => pairNotes(settle(notes), ({ keyword }) => keyword));
}

/** The notes that the other version has too. One that has a condition must have kept it, or its spot. */
function kept(notes: Pair<Note[]>): Pair<Note[]> {
  const keysOf = ({ content, condition = '', pointer }: Note): string[] =>
    [condition, pointer].map((where) => `${content}\n${where}`);
  return both(notes, (own, version) => {
    const others = new Set(notes[otherThan(version)].flatMap(keysOf));
    return own.filter((note) => keysOf(note).some((key) => others.has(key)));
  });
}

/** Notes that describe no place, such as those of an unused definition, are compared where they stand. */
function strayChanges(
  aligned: readonly Aligned[],
  outlines: Pair<Outline>,
  role: Role,
): NoteChange[] {
  const spot = ({ pointer, content }: Note): string => `${content}\n${pointer}`;
  const uncompared = both(outlines, ({ nodes }, version) => {
    const compared = new Set(
      aligned.flatMap(({ places }) => nodesOf(places[version]).map(pointerOf)),
    );
    const notes = nodes.filter(({ pointer }) => !compared.has(pointer)).flatMap(notesIn);
    const owners = new Set(notes.map(({ pointer }) => pathTo(pointer).at(-2)));
    const others = outlines[otherThan(version)].nodes
      .filter(({ pointer }) => owners.has(pointer))
      .flatMap(notesIn);
    const unmoved = new Set(others.map(spot));
    return notes.filter((note) => !unmoved.has(spot(note)));
  });
  const edited = pairUp(uncompared, pointerOf);
  const stray = both(edited.rest, (notes, version) => {
    if (notes.length === 0) return [];
    const properties = aligned.flatMap((at) => loneProperties(at, outlines)[version]);
    const excused = new Set(
      outlines[version].reach(properties).map(nodeAt).flatMap(notesIn).map(pointerOf),
    );
    return notes.filter(({ pointer }) => !excused.has(pointer));
  });
  const { rest } = pairUp(stray, ({ content }) => content);
  if (rest.before.length > 0) rest.before = withoutDeleted(rest.before, outlines);
  return [...edited.pairs, ...pairNotes(rest, ({ keyword }) => keyword)].map((notes) => {
    const path = parsePointer((notes.after ?? notes.before)?.pointer ?? '').slice(1, -1);
    return { notes, label: [role.title, path.join('.')].join(' ').trim() };
  });
}

/** A definition that nothing used takes its notes with it. */
function withoutDeleted(notes: Note[], outlines: Pair<Outline>): Note[] {
  const definitions = both(outlines, definitionsIn);
  const isDeleted = (pointer: string): boolean =>
    definitions.before.get(pointer)?.isUsed === false && !definitions.after.has(pointer);
  return notes.filter(({ pointer }) => !pathTo(pointer).some(isDeleted));
}

/** The properties that only one version has at a place. Their text comes and goes with them. */
export function loneProperties(at: Aligned, outlines: Pair<Outline>): Pair<Site[]> {
  if (at.isUntouched) return { before: [], after: [] };
  const inGroups = at.groups
    .flatMap((group) => inBoth(group, 'object') ?? [])
    .map((objects) => both(objects, (place) => propertiesOf(nodesOf(place))));
  const all = [...inGroups, unmatchedProperties(at, outlines)];
  return both(outlines, (_, version) =>
    all.flatMap((declared) =>
      [...declared[version]].flatMap(([name, sites]) =>
        declared[otherThan(version)].has(name) ? [] : sites,
      ),
    ),
  );
}

function pointerOf({ pointer }: { pointer: string }): string {
  return pointer;
}

function pairNotes(notes: Pair<Note[]>, keyOf: (note: Note) => string): Pair<Note | undefined>[] {
  const { pairs, rest } = pairUp(notes, keyOf);
  return [
    ...pairs,
    ...rest.before.map((before) => ({ before, after: undefined })),
    ...rest.after.map((after) => ({ before: undefined, after })),
  ];
}

function describe({ notes, label, scope = '' }: NoteChange): Difference[] {
  const note = notes.after ?? notes.before;
  if (!note) return [];
  const { keyword, pointer } = note;
  const values = both(notes, (one) => one?.value);
  const isMetadata =
    isFlagOrMediaType(keyword, values) ||
    (namesItsDefinition(notes.before) && namesItsDefinition(notes.after)) ||
    Object.values(notes).every((one) => !one || namesItsProperty(one));
  const event = isMetadata ? whatHappenedTo(values) : whatHappened(values);
  return [
    {
      class: isMetadata ? 'metadata_changed' : 'description_changed',
      pointer,
      message: `${label} ${keyword} ${event}${scope}`,
      ...evidence(values),
      ...(keyword === 'default' && { changesBehavior: true }),
    },
  ];
}

/** Some generators give each property its own name as a title. */
function namesItsProperty({ keyword, pointer, value }: Note): boolean {
  const [holder, name = ''] = parsePointer(pointer).slice(-3);
  return keyword === 'title' && holder === 'properties' && restates(value, name);
}

/** Generators repeat a definition's name as its title, so the two are renamed together. */
function namesItsDefinition(note: Note | undefined): boolean {
  if (note?.keyword !== 'title') return false;
  const [holder, name = ''] = parsePointer(note.pointer).slice(-3);
  return (holder === '$defs' || holder === 'definitions') && name === note.value && isName(name);
}
