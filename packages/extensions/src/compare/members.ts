import {
  asArray,
  asObject,
  isObject,
  stableJson,
  toPointer,
  type ExtensionFile,
} from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';
import { nameLists, redirection, scales } from '../permissions/members';
import { isProse } from '../read/parse-file';
import type { Path } from '../read/place';
import { edit, shown, type Edit } from './edit';

const textKey =
  /(?:^|\.)(?:description|displayName|title|prompt|content|(?:developer_)?instructions)$|^interface\./;
/** Members that neither run, grant nor instruct. */
const labels = {
  plugin:
    /^(?:\$schema|(?:metadata\.)?version|(?:author|owner)(?:\..*)?|homepage|repository|license|keywords|category|tags|icon|logo|(?:documentation|support|privacyPolicy|termsOfService)Url)$/,
  prose: /^(?:(?:metadata\.)?(?:version|author)|license|color)$/,
  settings:
    /^(?:\$schema|model|effortLevel|model_reasoning_effort|alwaysThinkingEnabled|theme|ui\.theme|editorMode|cleanupPeriodDays|includeCoAuthoredBy|spinnerTipsEnabled|verbose)$/,
};
const meansNothingEmpty = /^(?:|hooks|permissions|env|mcpServers|enabledPlugins|metadata|plugins)$/;
/** In an editor's settings, those that concern its agent or its traffic, or name a program. */
const agentSettingOfEditor =
  /^(?:chat|mcp|github|claude|gemini|cursor|terminal|task|security|http)|(?:path|command|executable|runtime|interpreter|tsdk)$/i;

interface Difference {
  path: Path;
  before: unknown;
  after: unknown;
}

/** Compares all that no other comparison has claimed, so that a member which we do not know is never passed over. */
export function memberEdits(file: ExtensionFile, before: unknown, after: unknown): Edit[] {
  return differences(before, after, []).flatMap((difference) => {
    const { path } = difference;
    const isEntry = file.kind === 'marketplace' && path[0] === 'plugins' && path.length > 1;
    const edits = isEntry ? entryEdits(file, difference) : judge(file, path.join('.'), difference);
    return edits.map((one) => ({ ...difference, ...one }));
  });
}

/** A copy without the members at these paths, and without what held nothing else. */
export function without(data: unknown, claimed: readonly Path[]): unknown {
  const pointers = new Set(claimed.map(toPointer));
  const above = new Set(
    claimed.flatMap((path) => path.map((_, end) => toPointer(path.slice(0, end)))),
  );
  const prune = (value: unknown, path: Path): unknown => {
    if (pointers.has(toPointer(path))) return undefined;
    if (!above.has(toPointer(path)) || typeof value !== 'object' || value === null) return value;
    const rest = Object.entries(value)
      .map(([key, member]) => [key, prune(member, [...path, key])] as const)
      .filter(([, member]) => member !== undefined);
    if (rest.length === 0) return undefined;
    return Array.isArray(value) ? rest.map(([, member]) => member) : Object.fromEntries(rest);
  };
  return prune(data, []);
}

function differences(before: unknown, after: unknown, path: Path): Difference[] {
  if (sameJson(before, after)) return [];
  const isEntryList = path.join() === 'plugins';
  const [old, now] = [before, after].map((side) => (isEntryList ? byName(side) : side));
  const isWholeEntry =
    path.length === 2 && path[0] === 'plugins' && (old === undefined || now === undefined);
  if (isWholeEntry || ![old, now].every((side) => side === undefined || isObject(side)))
    return [{ path, before, after }];
  const [a, b] = [new Map(Object.entries(asObject(old))), new Map(Object.entries(asObject(now)))];
  if (a.size + b.size === 0 && !meansNothingEmpty.test(path.join('.')))
    return [{ path, before, after }];
  return [...new Set([...a.keys(), ...b.keys()])].flatMap((key) =>
    differences(a.get(key), b.get(key), [...path, key]),
  );
}

/** A marketplace's entries by name, unless two share one. */
function byName(entries: unknown): unknown {
  if (!Array.isArray(entries)) return entries;
  const named = new Map(entries.map((entry: unknown) => [String(asObject(entry).name), entry]));
  return named.size === entries.length ? Object.fromEntries(named) : entries;
}

function entryEdits(file: ExtensionFile, difference: Difference): Edit[] {
  const {
    path: [, name, ...rest],
    before,
    after,
  } = difference;
  const key = rest.join('.');
  if (key === '' && after === undefined)
    return [edit('feature_removed', `plugin "${name}" is no longer listed`)];
  if (key === '' && before === undefined)
    return [
      edit('feature_added', `plugin "${name}" is newly listed`, { newText: stableJson(after) }),
    ];
  const isRelease = /^source\.(?:sha|sha256|ref|version)$/.test(key) && after !== undefined;
  const edits =
    rest[0] === 'source'
      ? [edit(isRelease ? 'implementation_changed' : 'identity_changed', describe(key, difference))]
      : judge(file, key, difference);
  return edits.map((one) => ({ ...one, message: `plugin "${name}": ${one.message}` }));
}

function judge({ kind, client }: ExtensionFile, key: string, difference: Difference): Edit[] {
  const { before, after, path } = difference;
  const message = describe(key, difference);
  const scale = scales[Object.hasOwn(scales, key) ? key : `${path[0]}.*`];
  const [from = -1, to = -1] = [before, after].map((value) =>
    scale?.findIndex((step) =>
      step.includes(value === undefined || typeof value === 'string' ? value : stableJson(value)),
    ),
  );
  if (from >= 0 && to >= 0) {
    if (from === to) return [edit('metadata_changed', `${message}, which means the same`)];
    return [edit(to > from ? 'permission_widened' : 'permission_narrowed', message)];
  }
  if (
    Object.hasOwn(nameLists, key) &&
    [before, after].every((side) => side === undefined || Array.isArray(side))
  ) {
    return nameListEdits(key, asArray(before), asArray(after));
  }
  if (redirection.test(key) && after !== undefined)
    return [edit('permission_widened', `traffic is redirected: ${message}`)];
  const isLabel = labels[isProse(kind) ? 'prose' : kind === 'settings' ? kind : 'plugin'].test(key);
  if (isLabel || (client === 'VS Code' && kind === 'settings' && !agentSettingOfEditor.test(key)))
    return [edit('metadata_changed', message)];
  if (!scale && (isProse(kind) || (kind !== 'settings' && textKey.test(key)))) {
    return [edit('description_changed', `${key} ${verbOf(difference)}`)];
  }
  return [
    edit('permission_widened', `${message}, which is not known to be safe`, { undecided: true }),
  ];
}

function nameListEdits(key: string, before: readonly unknown[], after: readonly unknown[]): Edit[] {
  const only = (these: readonly unknown[], those: readonly unknown[]): unknown[] => {
    const others = new Set(those.map((one) => stableJson(one)));
    return these.filter((one) => !others.has(stableJson(one)));
  };
  const change = (item: unknown, verb: string, widens: boolean): Edit =>
    widens
      ? edit('permission_widened', `${key} ${verb} ${shown(item)}`, {
          witness: { side: 'permission', value: item },
        })
      : edit('permission_narrowed', `${key} ${verb} ${shown(item)}`);
  return [
    ...only(after, before).map((item) => change(item, 'now has', nameLists[key] === 'allow')),
    ...only(before, after).map((item) => change(item, 'no longer has', nameLists[key] === 'deny')),
  ];
}

function describe(key: string, { before, after }: Difference): string {
  const name = key === '' ? 'its content' : key;
  if (after === undefined) return `${name} is no longer ${shown(before)}`;
  return `${name} is now ${shown(after)}${before === undefined ? '' : `, and was ${shown(before)}`}`;
}

function verbOf({ before, after }: Difference): string {
  return before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
}
