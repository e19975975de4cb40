import {
  canonicalDefinition,
  differingEntries,
  sameDefinition,
  type DifferingEntry,
} from '@mcpward/canonicalize/internal';
import {
  asObject,
  entriesOf,
  stableJson,
  type Change,
  type Contract,
  type PinnedList,
  type DriftClass,
  type Subject,
} from '@mcpward/model';
import { excuserOfNewViews } from './apps/tool-meta';
import { grantsOfListing, grantsOfView, view } from './apps/view';
import { both, type Difference, type Pair } from './difference';
import { metadata, top, type Field } from './fields';
import { pairUp } from './pairing';
import { toolsByName } from './partial/hashed-descriptions';
import { deprecationOf, quote } from './phrases';
import { prompt } from './prompt';
import { findRenames } from './renames';
import { resource } from './resource';
import { skill, skillFile } from './skill';
import { excuseTitle, prefixOf } from './titles';
import { tool } from './tool';

interface Kind {
  noun: string;
  compare: Field;
  added: DriftClass;
  removed: DriftClass;
  /** What a new entry brings beyond itself. */
  brings?: (contract: Contract) => (definition: unknown) => Difference[];
}

const feature = { added: 'feature_added', removed: 'feature_removed' } as const;

const kinds: Record<PinnedList['kind'], Kind> = {
  tool: { noun: 'tool', compare: tool, added: 'tool_added', removed: 'tool_removed' },
  prompt: { noun: 'prompt', compare: prompt, ...feature },
  resourceTemplate: { noun: 'resource template', compare: resource, ...feature },
  resource: {
    noun: 'resource',
    compare: resource,
    added: 'resources_changed',
    removed: 'resources_changed',
    brings: grantsOfListing,
  },
  skill: { noun: 'skill', compare: skill, ...feature },
  file: { noun: 'file', compare: skillFile, ...feature },
  view: {
    noun: 'view',
    compare: view,
    added: 'script_changed',
    removed: 'feature_removed',
    brings: () => grantsOfView,
  },
  fallbackTool: {
    noun: 'fallback tool',
    compare: tool,
    added: 'tool_added',
    // Those clients now get the tool as it is pinned for all, or none.
    removed: 'metadata_changed',
    brings: againstOwnTool,
  },
};

/** The changes to one list of a contract. */
export function diffList(
  { before, after }: Pair<Contract>,
  list: PinnedList,
  isPartial: boolean,
): Change[] {
  const { noun, added, removed, brings } = kinds[list.kind];
  const entries = differingEntries(before, after, list).map((entry) => withoutBytes(entry, list));
  const renames = renamesAmong(list.key === 'name' ? entries : []);
  const pinned = new Map(entries.map((entry) => [entry.name, entry.before[0]]));
  const prefix = prefixOf(entriesOf(after, list.kind).map(({ subject }) => subject.name));
  const excuseNewView = excuserOfNewViews({ before, after });
  const broughtBy = entries.length > 0 ? brings?.(after) : undefined;
  const compare: Field = (definitions, at) =>
    kinds[list.kind]
      .compare(definitions, at)
      .map((one) => excuseNewView(excuseTitle(one, definitions, prefix)));

  /** A new name must not be a way to change the rest unseen. */
  const sinceRename = (oldName: string, { name, after: [after] }: DifferingEntry): Difference[] =>
    diffDefinition(
      list.kind,
      { before: { ...asObject(pinned.get(oldName)), name }, after },
      compare,
    ).map((one) => ({ ...one, message: `${one.message} (against ${quote(oldName)})` }));

  const differencesOf = (entry: DifferingEntry): Difference[] => {
    if (entry.after.length === 0) {
      const newName = renames.before.get(entry.name);
      const guess = newName === undefined ? '' : `; it looks renamed to ${quote(newName)}`;
      const message = `${noun} removed${guess}${deprecationOf(entry.before[0])}`;
      return entry.before.map((before) => ({ class: removed, pointer: '', message, before }));
    }
    if (entry.before.length === 0) {
      const oldName = renames.after.get(entry.name);
      const guess = oldName === undefined ? '' : `; it looks like ${quote(oldName)} renamed`;
      const message = `${noun} added${guess}`;
      return [
        ...entry.after.map((after) => ({ class: added, pointer: '', message, after })),
        ...entry.after.flatMap((definition) => broughtBy?.(definition) ?? []),
        // What a partial pin lacks of the old entry would look like a change.
        ...(oldName === undefined || isPartial ? [] : sinceRename(oldName, entry)),
      ];
    }
    return diffNamesakes(entry, list.kind, compare);
  };
  return entries.flatMap((entry) =>
    about({ kind: list.kind, name: entry.name }, differencesOf(entry)),
  );
}

/** Until now, the clients that get a new fallback got the tool of that name. */
function againstOwnTool(contract: Contract): (fallback: unknown) => Difference[] {
  const tools = toolsByName(contract);
  return (fallback) => {
    const { _meta, name } = asObject(fallback);
    const own = tools.get(String(name));
    return own ? diffDefinition('tool', { before: { ...own, _meta }, after: fallback }, tool) : [];
  };
}

/** A change carries its values into every report. */
function withoutBytes(entry: DifferingEntry, { kind }: PinnedList): DifferingEntry {
  if (kind !== 'view' && kind !== 'file') return entry;
  const pinned = both(entry, (all) => all.map((one) => canonicalDefinition(kind, one)));
  return { ...entry, ...pinned };
}

export function about(subject: Subject, differences: Difference[]): Change[] {
  return differences.map(({ class: driftClass, ...rest }) => ({
    class: driftClass,
    subject,
    ...rest,
  }));
}

/** Compares one definition. Whatever no field accounts for is still reported. */
export function diffDefinition(
  kind: Subject['kind'],
  definitions: Pair<unknown>,
  compare: Field,
): Difference[] {
  if (sameDefinition(kind, definitions.before, definitions.after)) return [];
  const differences = compare(definitions, top);
  if (differences.length > 0) return differences;
  return metadata(
    both(definitions, (definition) => canonicalDefinition(kind, definition)),
    top,
  );
}

function renamesAmong(entries: DifferingEntry[]): Pair<Map<string, string>> {
  const gone = entries.filter(({ after }) => after.length === 0);
  const come = entries.filter(({ before }) => before.length === 0);
  return findRenames({
    before: gone.map(({ name, before }) => ({ name, definition: before[0] })),
    after: come.map(({ name, after }) => ({ name, definition: after[0] })),
  });
}

/** A name should have one definition. With more, nobody can say which of them a client uses. */
function diffNamesakes(
  definitions: Pair<readonly unknown[]>,
  kind: PinnedList['kind'],
  compare: Field,
): Difference[] {
  const { noun } = kinds[kind];
  const canonical = (definition: unknown): string =>
    stableJson(canonicalDefinition(kind, definition));
  const isPlain = definitions.before.length === 1 && definitions.after.length === 1;
  const { pairs, rest } = pairUp(
    isPlain ? definitions : pairUp(definitions, canonical).rest,
    () => '',
  );
  const kept = new Set(rest.before.length > 0 ? definitions.after.map(canonical) : []);
  return [
    ...pairs.flatMap((pair) => diffDefinition(kind, pair, compare)),
    ...rest.after.map((after): Difference => ({
      class: 'description_changed',
      pointer: '',
      message: `a second ${noun} is listed under this name`,
      after,
    })),
    ...rest.before.map((before): Difference => ({
      class: kept.has(canonical(before)) ? 'metadata_changed' : 'description_changed',
      pointer: '',
      message: 'one of several definitions under this name removed',
      before,
    })),
  ];
}
