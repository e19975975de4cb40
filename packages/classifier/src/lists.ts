import {
  canonicalDefinition,
  differingEntries,
  type DifferingEntry,
} from '@mcpward/canonicalize/internal';
import {
  stableJson,
  type Change,
  type Contract,
  type ContractList,
  type DriftClass,
  type Subject,
} from '@mcpward/model';
import { both, unchanged, type Difference, type Pair } from './difference';
import { metadata, top, type Field } from './fields';
import { pairUp } from './pairing';
import { renamedFrom, renamedTo } from './phrases';
import { prompt } from './prompt';
import { findRenames } from './renames';
import { resource } from './resource';
import { tool } from './tool';

interface Kind {
  noun: string;
  compare: Field;
  added: DriftClass;
  removed: DriftClass;
}

const feature = { added: 'feature_added', removed: 'feature_removed' } as const;

const kinds: Record<ContractList['kind'], Kind> = {
  tool: { noun: 'tool', compare: tool, added: 'tool_added', removed: 'tool_removed' },
  prompt: { noun: 'prompt', compare: prompt, ...feature },
  resourceTemplate: { noun: 'resource template', compare: resource, ...feature },
  resource: {
    noun: 'resource',
    compare: resource,
    added: 'resources_changed',
    removed: 'resources_changed',
  },
};

/** The changes to the tools, prompts, resources or templates of a contract. */
export function diffList({ before, after }: Pair<Contract>, list: ContractList): Change[] {
  const { noun, added, removed } = kinds[list.kind];
  const entries = differingEntries(before, after, list);
  const renames = renamesAmong(list.key === 'name' ? entries : []);

  const differencesOf = (entry: DifferingEntry): Difference[] => {
    if (entry.after.length === 0) {
      const message = `${noun} removed${renamedTo(renames.before.get(entry.name))}`;
      return entry.before.map((before) => ({ class: removed, pointer: '', message, before }));
    }
    if (entry.before.length === 0) {
      const message = `${noun} added${renamedFrom(renames.after.get(entry.name))}`;
      return entry.after.map((after) => ({ class: added, pointer: '', message, after }));
    }
    return diffNamesakes(entry, list.kind);
  };
  return entries.flatMap((entry) =>
    about({ kind: list.kind, name: entry.name }, differencesOf(entry)),
  );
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
  const canonical = both(definitions, (definition) => canonicalDefinition(kind, definition));
  if (unchanged(canonical)) return [];
  const differences = compare(definitions, top);
  return differences.length > 0 ? differences : metadata(canonical, top);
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
  kind: ContractList['kind'],
): Difference[] {
  const { noun, compare } = kinds[kind];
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
