import { both, unchanged, type Pair } from '../difference';
import type { Outline } from './outline';
import { nodesOf, ofType, type Place, type Site } from './place';
import { stepsFrom, type Step } from './steps';
import { markOf, matchVariants, type Matching } from './variants';

/** One place in both versions of a schema. */
export interface Aligned extends Matching {
  /** Such as `filter.tags[]`, and empty for the root. */
  path: string;
  places: Pair<Place>;
  /** Where each version starts to describe it, if it does. */
  sites: Pair<Site | undefined>;
  /** Whether either version describes a part of it. */
  hasParts: boolean;
  /** Whether both versions say the same of it word for word, so that it has no edit. */
  isUntouched: boolean;
  /** What the path leaves open, such as ` under a condition`. Mostly empty. */
  scope: string;
  via?: { parent: Aligned; group: Pair<Place>; step: Step };
}

/**
 * Walks two schemas side by side, along the values that they describe. Subschemas that are shared
 * or recursive are met once, by the shortest path.
 */
export function align(outlines: Pair<Outline>, roots: Pair<Site[]>): Aligned[] {
  const met = new Map<string, Aligned>();
  const hasReferences = outlines.before.hasReferences || outlines.after.hasReferences;
  const meet = (sites: Pair<Site[][]>, scope: string, via?: Aligned['via']): void => {
    outlines.after.spend(1);
    const distinct = both(sites, (all) => new Map(all.map((some) => [keyOf(some), some])));
    const key = JSON.stringify(both(distinct, (byKey) => [...byKey.keys()]));
    const known = met.get(key);
    // What several variants have in common belongs to none of them.
    if (known && via && known.via?.parent === via.parent && known.via.group !== via.group) {
      known.scope = via.parent.scope;
    }
    if (known) return;
    const places = both(distinct, (byKey, version) =>
      [...byKey.values()].flatMap((some) => outlines[version].placeOf(some)),
    );
    met.set(key, {
      path: via ? extend(via.parent.path, via.step.suffix) : '',
      places,
      sites: both(sites, (all) => all.find(({ length }) => length > 0)?.[0]),
      hasParts: false,
      isUntouched: !hasReferences && areAlike(places),
      scope,
      ...matchVariants(places, outlines),
      via,
    });
  };

  meet(
    both(roots, (sites) => [sites]),
    '',
  );
  for (const parent of met.values()) {
    for (const group of parent.groups) {
      const scope = scopeOf(parent, group, outlines);
      for (const step of stepsFrom(group, outlines)) {
        parent.hasParts = true;
        meet(step.sites, step.isConditional ? ' under a condition' : scope, {
          parent,
          group,
          step,
        });
      }
    }
  }
  return [...met.values()];
}

/** Names the variant of a place that a group stands for, if the place has several kinds of object. */
export function scopeOf(at: Aligned, group: Pair<Place>, outlines: Pair<Outline>): string {
  const objects = (place: Place): Place => ofType(place, 'object');
  const [variant] = objects(group.before);
  const isOneOfSeveral = variant && objects(group.before).length < objects(at.places.before).length;
  const mark = isOneOfSeveral && markOf(variant, outlines.before);
  return mark ? ` in the alternative with ${mark}` : at.scope;
}

export function extend(path: string, suffix: string): string {
  return path === '' ? suffix.replace(/^\./, '') : path + suffix;
}

function areAlike(places: Pair<Place>): boolean {
  if (places.before.length !== 1 || places.after.length !== 1) return false;
  return unchanged(
    both(places, (place) =>
      nodesOf(place).map(({ pointer, condition, schema }) => [pointer, condition, schema]),
    ),
  );
}

function keyOf(sites: readonly Site[]): string {
  return JSON.stringify(sites.map(({ pointer }) => pointer));
}
