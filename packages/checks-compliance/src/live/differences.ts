import {
  asObject,
  compareText,
  entriesOf,
  isObject,
  isStateless,
  pinnedFile,
  pinnedView,
  serverSubject,
  stringifyJson,
  type Contract,
  type Entry,
  type JsonObject,
  type Subject,
} from '@mcpward/model';
import { revisionFor } from '../specification';

export interface Difference {
  /** The same for the same place, whichever contracts are compared. */
  key: string;
  subject: Subject;
  /** Absent if only one side lists the subject. */
  member?: string;
  ours: unknown;
  theirs: unknown;
}

/** What is compared across the eras, and the revision that brought each. The rest may differ. */
const membersSince = new Map([
  ['instructions', '2024-11-05'],
  ['description', '2024-11-05'],
  ['inputSchema', '2024-11-05'],
  ['arguments', '2024-11-05'],
  ['frontmatter', '2024-11-05'],
  ['text', '2024-11-05'],
  ['annotations', '2025-03-26'],
  ['title', '2025-06-18'],
]);
/** What an extension serves. The older era has no place to declare one. */
export const servedKinds: readonly Subject['kind'][] = ['skill', 'file', 'view', 'fallbackTool'];
const keywordsOfOneEra = ['$schema', 'x-mcp-header'];

/** Where two contracts of one server differ, leaving aside order and text that `masks` match. */
export function differences(ours: Contract, theirs: Contract, masks: RegExp[]): Difference[] {
  const [older = '', newer = ''] = [ours, theirs].map((c) => revisionFor(c.protocolVersion)).sort();
  const acrossEras = isStateless(older) !== isStateless(newer);
  const isCompared = (member: string): boolean =>
    !acrossEras || (membersSince.get(member) ?? newer) <= older;
  const formOf = (value: unknown): string =>
    normalForm(value, masks, acrossEras ? keywordsOfOneEra : []);

  const [left, right] = [byKey(ours), byKey(theirs)];
  return [...new Map([...right, ...left])].flatMap(([key, entry]): Difference[] => {
    const { subject, definition } = entry;
    const [a, b] = [left.get(key)?.definition, right.get(key)?.definition];
    if (!a || !b) {
      const isOfOneEra = isTaskOnly(definition) || servedKinds.includes(subject.kind);
      const mayComeAndGo = subject.kind === 'resource' || (acrossEras && isOfOneEra);
      return mayComeAndGo ? [] : [{ key, subject, ours: a, theirs: b }];
    }
    if (stringifyJson(a) === stringifyJson(b)) return [];
    const [membersOfA, membersOfB] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
    return [...new Set([...membersOfA.keys(), ...membersOfB.keys()])]
      .filter(isCompared)
      .map((member) => ({
        key: JSON.stringify([key, member]),
        subject,
        member,
        ours: membersOfA.get(member),
        theirs: membersOfB.get(member),
      }))
      .filter((difference) => formOf(difference.ours) !== formOf(difference.theirs));
  });
}

/** A second entry of one name has a key of its own, so that it cannot hide behind the first. */
function byKey(contract: Contract): Map<string, Entry> {
  const definition = { instructions: contract.instructions };
  const entries = new Map<string, Entry>([
    ['server', { subject: serverSubject(contract), definition }],
  ]);
  const counts = new Map<string, number>();
  for (const entry of entriesOf(contract)) {
    const name = `${entry.subject.kind} ${entry.subject.name}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    entries.set(`${count} ${name}`, { ...entry, definition: withoutBytes(entry) });
  }
  return entries;
}

/** A finding quotes what differs, and a view or a blob can be megabytes. */
function withoutBytes({ subject: { kind }, definition }: Entry): JsonObject {
  if (kind === 'view') return asObject(pinnedView(definition));
  return kind === 'file' ? asObject(pinnedFile(definition)) : definition;
}

function isTaskOnly(tool: JsonObject): boolean {
  return asObject(tool.execution).taskSupport === 'required';
}

function normalForm(value: unknown, masks: RegExp[], ignored: string[]): string {
  const formOf = (inner: unknown): string => normalForm(inner, masks, ignored);
  if (Array.isArray(value)) return `[${value.map(formOf).sort(compareText).join()}]`;
  if (isObject(value)) {
    const members = Object.entries(value)
      .filter(([key]) => !ignored.includes(key))
      .map(([key, inner]) => `${JSON.stringify(key)}:${formOf(inner)}`);
    return `{${members.sort(compareText).join()}}`;
  }
  if (typeof value !== 'string') return stringifyJson(value ?? null);
  return JSON.stringify(masks.reduce((text, mask) => text.replace(mask, '…'), value));
}
