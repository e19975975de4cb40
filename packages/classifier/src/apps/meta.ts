import { rewrite } from '@mcpward/canonicalize/internal';
import { asObject, isObject, toPointer } from '@mcpward/model';
import type { Spelling } from '@mcpward/model/internal';
import { both, differingKeys, evidence, memberOf, unchanged } from '../difference';
import type { Difference, Pair } from '../difference';
import { freeForm, inside, prose, type Field, type Position } from '../fields';
import { whatHappenedTo } from '../phrases';

/** A part of `_meta` that says what an app may do. */
export interface Setting {
  /** The members that it is spelt with. */
  spellings: (meta: unknown) => Spelling[];
  compare: Field;
}

/** How a view looks and opens, and the settings that belong to the other of a tool and its view. */
const harmless = new Set([
  ...['prefersBorder', 'availableDisplayModes', 'preferredDisplayMode', 'entrypoints'],
  ...['resourceUri', 'visibility', 'csp', 'permissions', 'domain'],
]);

/** ChatGPT gives it to the model with the view. */
const description = 'openai/widgetDescription';

/** Compares `_meta` by these settings. Beyond the members of an app, it is the server's own to choose. */
export function metaWith(settings: readonly Setting[]): Field {
  return (metas, at) => {
    const judged = [
      ...settings.flatMap(({ compare }) => compare(metas, at)),
      ...unknownSettings(metas, at),
      ...prose(memberOf(metas, description), inside(at, description)),
    ];
    if (judged.length === 0) return freeForm(metas, at);
    const paths = settings.flatMap(({ spellings }) => spellings({}).map(({ path }) => path));
    const claimed = new Set([
      ...paths.map((path) => at.pointer + toPointer(path)),
      ...judged.map(({ pointer }) => pointer),
    ]);
    const rest = both(metas, (meta) => without(meta ?? {}, at.pointer, claimed));
    return unchanged(rest) ? judged : [...judged, ...freeForm(rest, at)];
  };
}

function without(meta: unknown, pointer: string, claimed: ReadonlySet<string>): unknown {
  return rewrite(meta, (value, key) => {
    const own = pointer + toPointer([key]);
    if (claimed.has(own)) return undefined;
    if (key !== 'ui' || !isObject(value)) return value;
    const rest = without(value, own, claimed);
    return Object.keys(asObject(rest)).length > 0 ? rest : undefined;
  });
}

/** A later revision may grant through a setting that we do not know. */
function unknownSettings(metas: Pair<unknown>, at: Position): Difference[] {
  const settings = memberOf(metas, 'ui');
  return differingKeys(settings)
    .filter((key) => !harmless.has(key))
    .map((key) => {
      const values = memberOf(settings, key);
      const { pointer, name } = inside(at, 'ui', key);
      const message = `${name} ${whatHappenedTo(values)}, which is not known to be safe`;
      return {
        class: 'permission_widened',
        pointer,
        message,
        undecided: true,
        ...evidence(values),
      };
    });
}
