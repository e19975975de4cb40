import { stableJson, type FileKind } from '@mcpward/model';
import type { Effect } from '../permissions/calls';
import { gainsOf, type Gain, type RuleSet } from '../permissions/compare-rules';
import { ruleLists, type RuleLists } from '../permissions/members';
import { splitRules } from '../permissions/rule';
import type { Path } from '../read/place';
import { valueAt } from '../read/runs';
import { edit, shown, type Edit } from './edit';

const effects: readonly Effect[] = ['allow', 'ask', 'deny'];

/** Compares lists of rules by what they admit. `claimed` are the members that this has accounted for. */
export function permissionEdits(
  kind: FileKind,
  before: unknown,
  after: unknown,
): { edits: Edit[]; claimed: Path[] } {
  // A list of another type is left to the comparison of unknown members.
  const readable = (ruleLists[kind] ?? []).filter((lists) =>
    pathsOf(lists).every((path) =>
      [before, after].every((data) => isRuleList(valueAt(data, path), kind)),
    ),
  );
  return {
    edits: readable.flatMap((lists) => listEdits(lists, kind, before, after)),
    claimed: readable.flatMap(pathsOf),
  };
}

function listEdits(lists: RuleLists, kind: FileKind, before: unknown, after: unknown): Edit[] {
  const [old, now] = [ruleSetOf(lists, kind, before), ruleSetOf(lists, kind, after)];
  const pathOf = (effect: Effect): Path => lists[effect]?.split('.') ?? [];
  const [had, has] = [before, after].map((data) => isListed(valueAt(data, pathOf('allow'))));
  if (lists.restricts && had !== has) {
    const values = {
      path: pathOf('allow'),
      before: valueAt(before, pathOf('allow')),
      after: valueAt(after, pathOf('allow')),
    };
    const [gain] = gainsOf(old, {
      ...now,
      allow: ['Bash', 'Write', 'WebFetch', 'mcp__any_server'],
    }).filter(({ effect }) => effect === 'allow');
    return [
      has
        ? edit(
            'permission_narrowed',
            `had every tool, and now has only ${shown(now.allow.join(', '))}`,
            values,
          )
        : edit('permission_widened', `lost its ${String(lists.allow)} list, so it has every tool`, {
            ...values,
            ...witnessOf(gain),
          }),
      ...listEdits({ deny: lists.deny }, kind, before, after),
    ];
  }
  const spotOf = ({ effect, rule }: Gain): Partial<Edit> => {
    const listed = valueAt(after, pathOf(effect));
    const index = Array.isArray(listed) ? listed.indexOf(rule) : -1;
    return {
      path: [...pathOf(effect), ...(index < 0 ? [] : [index])],
      [now[effect].includes(rule) ? 'after' : 'before']: rule,
    };
  };
  const edits = [
    ...gainsOf(old, now).map((gain) =>
      edit('permission_widened', widening(gain), { ...spotOf(gain), ...witnessOf(gain) }),
    ),
    ...gainsOf(now, old).map((loss) => edit('permission_narrowed', narrowing(loss), spotOf(loss))),
  ];
  const rewritten = effects.find(
    (effect) =>
      stableJson([...new Set(old[effect])].sort()) !== stableJson([...new Set(now[effect])].sort()),
  );
  if (edits.length > 0 || !rewritten) return edits;
  const values = {
    path: pathOf(rewritten),
    before: old[rewritten].join(', '),
    after: now[rewritten].join(', '),
  };
  return [
    edit(
      'metadata_changed',
      `${String(lists[rewritten])} has other rules, which admit the same`,
      values,
    ),
  ];
}

function widening({ effect, rule, witness }: Gain): string {
  if (effect === 'allow')
    return `${shown(rule)} ${witness === undefined ? 'is newly allowed' : `now allows ${shown(witness)}`}`;
  const lost = effect === 'deny' ? 'is no longer denied' : 'no longer has to be confirmed';
  return witness === undefined
    ? `${shown(rule)} ${lost}`
    : `${shown(witness)} ${lost}, as it was by ${shown(rule)}`;
}

function narrowing({ effect, rule }: Gain): string {
  const now = {
    allow: 'is no longer allowed in full',
    ask: 'now has to be confirmed',
    deny: 'is now denied',
  };
  return `${shown(rule)} ${now[effect]}`;
}

function witnessOf(gain?: Gain): Partial<Edit> {
  return gain?.witness === undefined
    ? { undecided: true }
    : { witness: { side: 'permission', value: gain.witness } };
}

function ruleSetOf(lists: RuleLists, kind: FileKind, data: unknown): RuleSet {
  const rulesOf = (key?: string): string[] => {
    const value = key === undefined ? undefined : valueAt(data, key.split('.'));
    // In settings, an item is one rule whatever it holds.
    return kind === 'settings' && Array.isArray(value) ? value.map(String) : splitRules(value);
  };
  return { allow: rulesOf(lists.allow), ask: rulesOf(lists.ask), deny: rulesOf(lists.deny) };
}

function pathsOf(lists: RuleLists): Path[] {
  return effects.flatMap((effect) =>
    lists[effect] === undefined ? [] : [lists[effect].split('.')],
  );
}

/** A key with nothing after it is no list, and `[]` is an empty one. */
function isListed(value: unknown): boolean {
  return value !== undefined && value !== null && value !== '';
}

function isRuleList(value: unknown, kind: FileKind): boolean {
  if (Array.isArray(value)) return value.every((item) => typeof item === 'string');
  return !isListed(value) || (typeof value === 'string' && kind !== 'settings');
}
