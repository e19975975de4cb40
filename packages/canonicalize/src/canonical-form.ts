import {
  compareText,
  pinnedLists,
  defaultHints,
  isObject,
  stableJson,
  type Contract,
  type JsonObject,
  type PinnedList,
  type Subject,
} from '@mcpward/model';
import { parseJson, pinnedFile, pinnedView, sameJson } from '@mcpward/model/internal';
import { canonicalSchema } from './canonical-schema';
import { checkDepth, definitionsByName, serverDefinition } from './definitions';
import { rewrite, sortByJson } from './json';
import { ifProse } from './prose';

// Lockfiles store digests of this form, so any change to it needs a new lockfile version.

type Rewriter = (value: unknown) => unknown;

const same: Rewriter = (value) => value;

/** Rewrites a definition's `title`, its `description` and the given fields, and keeps the rest. */
function described(fields: Record<string, Rewriter> = {}): Rewriter {
  const all = new Map(Object.entries({ title: ifProse, description: ifProse, ...fields }));
  return (definition) => rewrite(definition, (value, key) => (all.get(key) ?? same)(value));
}

const defaults = new Map<string, unknown>(Object.entries(defaultHints));
const plain = described();

function canonicalAnnotations(annotations: unknown): unknown {
  const stated = rewrite(annotations, (value, key) => {
    if (key === 'title') return ifProse(value);
    return defaults.get(key) === value ? undefined : value;
  });
  return isObject(stated) && Object.keys(stated).length === 0 ? undefined : stated;
}

const tool = described({
  inputSchema: canonicalSchema,
  outputSchema: canonicalSchema,
  annotations: canonicalAnnotations,
});

const rewriters: Record<Subject['kind'], Rewriter> = {
  server: described({ instructions: ifProse, serverInfo: plain }),
  tool,
  fallbackTool: tool,
  prompt: described({ arguments: (list) => (Array.isArray(list) ? list.map(plain) : list) }),
  resource: plain,
  resourceTemplate: plain,
  skill: described({ resources: (list) => (Array.isArray(list) ? sortByJson(list) : list) }),
  file: pinnedFile,
  view: pinnedView,
  extension: plain,
};

/**
 * One definition in canonical form, but for key order. It shares its unchanged parts with the
 * original. The definition of a `server` is its contract.
 */
export function canonicalDefinition(kind: Subject['kind'], definition: unknown): unknown {
  const isServer = kind === 'server' && isObject(definition);
  return rewriters[kind](isServer ? serverDefinition(definition) : definition);
}

/** Whether two definitions have one canonical form. Of a tool, only the members that differ are read. */
export function sameDefinition(kind: Subject['kind'], a: unknown, b: unknown): boolean {
  const areSame = (one: unknown, other: unknown): boolean =>
    sameJson(canonicalDefinition(kind, one), canonicalDefinition(kind, other));
  if (kind !== 'tool' || !isObject(a) || !isObject(b)) return areSame(a, b);
  const only = (object: JsonObject, key: string): JsonObject =>
    Object.hasOwn(object, key) ? { [key]: object[key] } : {};
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].every((key) => {
    const [one, other] = [only(a, key), only(b, key)];
    return sameJson(one, other) || areSame(one, other);
  });
}

/** The canonical forms of the definitions under one name, in canonical order. */
export function canonicalNamesakes(list: PinnedList, definitions: readonly unknown[]): unknown[] {
  const canonical = definitions.map((definition) => canonicalDefinition(list.kind, definition));
  return canonical.length > 1 ? sortByJson(canonical) : canonical;
}

/** The canonical form as text, which is what a contract's digest covers. */
export function canonicalJson(contract: Contract): string {
  checkDepth(contract);
  const lists = pinnedLists.flatMap((list) => {
    const entries = [...definitionsByName(contract, list)]
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([, definitions]) => canonicalNamesakes(list, definitions));
    return entries.length > 0 ? [{ [list.member]: entries }] : [];
  });
  return stableJson(Object.assign({}, canonicalDefinition('server', contract), ...lists));
}

/**
 * A copy of a contract without the differences that cannot matter: the order of keys and of sets,
 * defaults spelled out, and whitespace or Unicode composition in prose.
 */
export function canonicalizeContract(contract: Contract): Contract {
  return parseJson(canonicalJson(contract)) as Contract;
}
