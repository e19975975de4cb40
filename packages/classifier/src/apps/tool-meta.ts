import { appSetting, asObject, entriesOf, viewsNamedBy, type Contract } from '@mcpward/model';
import type { Spelling } from '@mcpward/model/internal';
import { both, evidence, onlyIn, unchanged, type Difference, type Pair } from '../difference';
import { inside } from '../fields';
import { quote } from '../phrases';
import { metaWith, type Setting } from './meta';

const everyone = ['model', 'app'];
const accessible = 'openai/widgetAccessible';

const visibilityIn = (meta: unknown): Spelling[] => [
  ...appSetting(meta, 'visibility'),
  { path: [accessible], value: asObject(meta)[accessible] },
];

/** Who may call a tool, for each kind of host. One that knows an older spelling may prefer it, or fall back on it. */
function callersByHost(meta: unknown): string[][] {
  const [nested, flat, openAi, isAccessible] = visibilityIn(meta).map(({ value }) => value);
  const [current, older] = [nested, flat].map((list) =>
    Array.isArray(list) ? list.map(String) : undefined,
  );
  const usual = current ?? older ?? everyone;
  const inChatGpt = (caller: string, said: unknown): string[] =>
    (said === undefined ? usual.includes(caller) : said) ? [caller] : [];
  return [
    current ?? everyone,
    older ?? usual,
    [
      ...inChatGpt('model', openAi === undefined ? undefined : openAi !== 'private'),
      ...inChatGpt('app', isAccessible),
    ],
  ];
}

const phrases = new Map([
  ['model', { after: 'is now offered to the model', before: 'is now hidden from the model' }],
  ['app', { after: 'can now be called by a view', before: 'can no longer be called by a view' }],
]);

const visibility: Setting = {
  spellings: visibilityIn,
  compare(metas, at) {
    const [before, after] = [visibilityIn(metas.before), visibilityIn(metas.after)];
    const index = after.findIndex(
      ({ value }, place) => !unchanged({ before: before[place]?.value, after: value }),
    );
    const spelling = after[index];
    if (!spelling) return [];
    const hosts = both(metas, callersByHost);
    const moved = hosts.after.map((now, host) =>
      onlyIn({ before: hosts.before[host] ?? [], after: now }),
    );
    const gained = new Set(moved.flatMap((callers) => callers.after));
    const lost = new Set(moved.flatMap((callers) => callers.before));
    const change = (caller: string, version: keyof Pair<unknown>): Difference => ({
      class: version === 'after' ? 'permission_widened' : 'permission_narrowed',
      pointer: inside(at, ...spelling.path).pointer,
      message:
        phrases.get(caller)?.[version] ??
        `is ${version === 'after' ? 'now' : 'no longer'} visible to ${quote(caller)}`,
      ...evidence({ before: before[index]?.value, after: spelling.value }),
    });
    return [
      ...[...gained].map((caller) => change(caller, 'after')),
      ...[...lost].filter((one) => !gained.has(one)).map((caller) => change(caller, 'before')),
    ];
  },
};

const namedView: Setting = {
  spellings: (meta) => appSetting(meta, 'resourceUri'),
  compare(metas, at) {
    const { after } = onlyIn(both(metas, (_meta) => viewsNamedBy({ _meta })));
    return after.map((uri) => {
      const { path = [] } =
        appSetting(metas.after, 'resourceUri').find(({ value }) => value === uri) ?? {};
      const message = `now shows its results in the view ${quote(uri)}`;
      return { class: 'script_changed', pointer: inside(at, ...path).pointer, message, after: uri };
    });
  },
};

/** Hosts ignore a `csp` or `permissions` on a tool. */
export const toolMeta = metaWith([visibility, namedView]);

/** A view that is new is a change of its own, and the tool works without it. */
export function excuserOfNewViews(contracts: Pair<Contract>): (one: Difference) => Difference {
  const uris = both(contracts, (side) =>
    entriesOf(side, 'view').map(({ subject }) => subject.name),
  );
  const added = new Set<unknown>(onlyIn(uris).after);
  return (one) =>
    one.class === 'script_changed' && added.has(one.after)
      ? { ...one, class: 'metadata_changed' }
      : one;
}
