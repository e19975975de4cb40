import { listOf, stableJson } from '@mcpward/model';
import { both, otherThan, versions, type Pair } from '../difference';
import { overlap, pairByScore, pairUp } from '../pairing';
import { quote, shorten } from '../phrases';
import type { Outline } from './outline';
import { propertiesOf, valuesOf, type Place, type Variant } from './place';

export interface Matching {
  /** The variants that stand for one another. A union that was split or merged has several. */
  groups: Pair<Place>[];
  /** The variants that only one version has. */
  rest: Pair<Place>;
}

/** What tells a variant from the others of its union. */
interface Profile {
  variant: Variant;
  json: string;
  words: Set<string>;
  names: Set<string>;
  /** The values that it lists: its own under no name, and those of its properties. */
  tags: Map<string | undefined, Set<string> | undefined>;
}

/** Finds out which branches of a union became which, whatever their order and spelling. */
export function matchVariants(places: Pair<Place>, outlines: Pair<Outline>): Matching {
  const [was, is] = [places.before[0], places.after[0]];
  if (was && is && places.before.length + places.after.length === 2) {
    const none = { before: [], after: [] };
    return shareType(was, is) ? { groups: [places], rest: none } : { groups: [], rest: places };
  }

  const profiles = both(places, (place, version) =>
    place.map((variant) => profileOf(variant, outlines[version])),
  );
  const equal = pairUp(profiles, ({ json }) => json);
  const { before, after } = both(equal.rest, ({ length }) => length);
  outlines.after.spend((before * profiles.after.length + after * profiles.before.length) >> 3);
  const pairs = [...equal.pairs, ...pairByScore(equal.rest, (pair) => likeness(pair, profiles))];

  const groups = pairs.map((pair) => both(pair, ({ variant }) => [variant]));
  const rest: Pair<Place> = { before: [], after: [] };
  for (const version of versions) {
    const paired = new Set(pairs.map((pair) => pair[version]));
    for (const profile of equal.rest[version].filter((one) => !paired.has(one))) {
      const host = pairs.findIndex((pair) => covers(pair[otherThan(version)], profile));
      (groups[host] ?? rest)[version].push(profile.variant);
    }
  }
  return { groups, rest };
}

/** What a person knows an object variant by: its tag, or else its properties. */
export function markOf(variant: Variant, outline: Outline): string {
  const tags = [...tagsOf(variant, outline)];
  const [tag, [value = ''] = []] = tags.find(([, listed]) => listed?.size === 1) ?? [];
  if (tag !== undefined) return `${quote(tag)}: ${shorten(value)}`;
  return listOf(
    tags.map(([name]) => quote(name)),
    3,
  );
}

/** By property, the values that a variant lists for it, as the tag of a union does. */
function tagsOf(variant: Variant, outline: Outline): Map<string, Set<string> | undefined> {
  const properties = [...propertiesOf(variant.nodes)];
  return new Map(properties.map(([name, sites]) => [name, valuesOf(outline.placeOf(sites))]));
}

function profileOf(variant: Variant, outline: Outline): Profile {
  const json = stableJson(
    variant.nodes.map(({ keywords: { anyOf, oneOf, $defs, definitions, ...own } }) => own),
  );
  outline.spend(json.length >> 8);
  const tags = tagsOf(variant, outline);
  return {
    variant,
    json,
    words: new Set(json.match(/[\p{L}\p{N}]+/gu)),
    names: new Set(tags.keys()),
    tags: new Map([[undefined, valuesOf([variant])], ...tags]),
  };
}

function likeness({ before, after }: Pair<Profile>, all: Pair<Profile[]>): number {
  if (!shareType(before.variant, after.variant)) return 0;
  const names = overlap(before.names, after.names);
  if (!clash(before, after)) return 1 + 2 * names + overlap(before.words, after.words);
  // The tag itself may be what changed.
  const isAlone = (profiles: Profile[]): boolean =>
    profiles.every(
      (other) => other === before || other === after || !shareType(other.variant, before.variant),
    );
  return names === 1 || (isAlone(all.before) && isAlone(all.after)) ? 0.5 : 0;
}

/** Whether a variant is a part of what the host stands for. */
function covers(host: Profile, part: Profile): boolean {
  return (
    shareType(host.variant, part.variant) &&
    !clash(host, part) &&
    (part.names.size > 0 || host.names.size === 0) &&
    [...part.names].every((name) => host.names.has(name))
  );
}

function shareType(a: Variant, b: Variant): boolean {
  return a.types.some((type) => b.types.includes(type));
}

function clash(a: Profile, b: Profile): boolean {
  return [...a.tags].some(([name, values]) => {
    const others = b.tags.get(name);
    // A property with no values, such as `false`, is no tag.
    if (!values?.size || !others?.size) return false;
    return overlap(values, others) === 0;
  });
}
