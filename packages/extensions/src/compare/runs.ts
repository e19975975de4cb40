import { asObject, groupBy, isObject, listOf, stableJson } from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';
import type { Run } from '../read/runs';
import { edit, shown, type Edit } from './edit';

/** What runs now and did not, or no longer does. Order is no change, since clients run hooks side by side. */
export function runEdits(before: readonly Run[], after: readonly Run[]): Edit[] {
  const gone = groupBy(unmatched(before, after), titleOf);
  const edits = unmatched(after, before).map((run) => {
    const candidates: Run[] = gone.get(titleOf(run)) ?? [];
    const sameCommand = candidates.findIndex(
      ({ commands }) => commands.join() === run.commands.join(),
    );
    const [earlier] = candidates.splice(Math.max(0, sameCommand), 1);
    return earlier ? changed(earlier, run) : added(run);
  });
  const removals = [...gone.values()].flat().map((run) =>
    edit('feature_removed', `${titleOf(run)} removed${actionOf(run)}`, {
      path: run.path,
      before: run.definition,
    }),
  );
  return [...edits, ...removals];
}

function added(run: Run): Edit {
  const { path, offset, definition, matcher } = run;
  const message = `new ${titleOf(run)}${matcher ? ` on ${shown(matcher)}` : ''}${actionOf(run)}`;
  return edit('hook_changed', message, {
    path,
    offset,
    after: definition,
    newText: unlessShown(definition, message),
  });
}

function changed(earlier: Run, run: Run): Edit {
  const { path, offset } = run;
  if (stableJson(definitionOf(earlier)) === stableJson(definitionOf(run))) {
    const [before, after] = [matcherOf(earlier), matcherOf(run)];
    return edit(
      'hook_changed',
      `${titleOf(run)} now runs on ${shown(after)}, and ran on ${shown(before)}`,
      { path, before, after },
    );
  }
  const [before, after] = [earlier, run].map((one) =>
    matcherOf(earlier) === matcherOf(run)
      ? stableJson(one.definition)
      : `${stableJson(one.definition)} on ${matcherOf(one)}`,
  );
  const [old, now] = [asObject(earlier.definition), asObject(run.definition)];
  const keys = Object.keys({ ...old, ...now }).filter((key) => !sameJson(old[key], now[key]));
  const detail =
    actionOf(earlier) === actionOf(run) && keys.length > 0 ? ` its ${listOf(keys)}` : actionOf(run);
  return edit('hook_changed', `${titleOf(run)} changed${detail}`, { path, offset, before, after });
}

function titleOf({ kind, name }: Run): string {
  const titles = {
    hook: `${name} hook`,
    setting: `command in ${name}`,
    inline: 'command that runs as the text loads',
    server: `server "${name}"`,
    monitor: `monitor "${name}"`,
    module: 'module that runs inside the client',
    source: `command that fetches "${name}"`,
  };
  return titles[kind];
}

function actionOf({ commands: [command], definition }: Run): string {
  const action =
    command ?? (isObject(definition) ? (definition.url ?? definition.prompt) : undefined);
  return action === undefined ? '' : `: ${shown(action)}`;
}

/** All of a definition, if the message does not hold it. */
function unlessShown(definition: unknown, message: string): string | undefined {
  const { type, ...rest } = isObject(definition) ? definition : { definition };
  const isShown = Object.values(rest).every(
    (value) => typeof value === 'string' && message.includes(`"${value}"`),
  );
  if (isShown) return undefined;
  return typeof definition === 'string' ? definition : stableJson(definition);
}

function unmatched(these: readonly Run[], those: readonly Run[]): Run[] {
  const keyOf = (run: Run): string =>
    stableJson([run.kind, run.name, matcherOf(run), definitionOf(run)]);
  const others = groupBy(those, keyOf);
  return these.filter((run) => others.get(keyOf(run))?.pop() === undefined);
}

/** Where a client has no groups, the matcher is written in the handler. */
function definitionOf({ kind, definition }: Run): unknown {
  if (kind !== 'hook' || !isObject(definition) || typeof definition.matcher !== 'string')
    return definition;
  const { matcher, ...rest } = definition;
  return rest;
}

/** One spelling for matchers that mean the same. */
function matcherOf({ matcher = '' }: Run): string {
  if (matcher === '' || matcher === '.*') return '*';
  return /^[\w|-]+$/.test(matcher) ? [...new Set(matcher.split('|'))].sort().join('|') : matcher;
}
