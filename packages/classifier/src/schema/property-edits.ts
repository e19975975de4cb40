import { canonicalSchema } from '@mcpward/canonicalize/internal';
import { asObject } from '@mcpward/model';
import { both, otherThan, unchanged, unionOf, type Pair, type Version } from '../difference';
import { deprecationOf, quote } from '../phrases';
import { findRenames } from '../renames';
import { extend, scopeOf, type Aligned } from './align';
import type { Edit } from './edit';
import { withoutText } from './keywords';
import type { Outline } from './outline';
import {
  allOf,
  isCertain,
  nodesOf,
  propertiesOf,
  requiredIn,
  schemaOf,
  type Place,
  type Site,
} from './place';
import { labelOf, type Role } from './roles';
import { inBoth } from './steps';

export interface PropertyEdit extends Edit {
  name: string;
}

/** The properties of a place that came, went, or are required in only one version. */
export function propertyEdits(at: Aligned, outlines: Pair<Outline>, role: Role): PropertyEdit[] {
  return at.groups.flatMap((group) => {
    const objects = inBoth(group, 'object');
    return objects ? objectEdits(at, objects, scopeOf(at, group, outlines), role) : [];
  });
}

function objectEdits(at: Aligned, objects: Pair<Place>, scope: string, role: Role): PropertyEdit[] {
  const declared = both(objects, (place) => propertiesOf(nodesOf(place)));
  const required = both(objects, requiredIn);
  const alone = both(declared, (properties, version) =>
    [...properties]
      .filter(([name]) => !declared[otherThan(version)].has(name))
      .map(([name, [site]]) => ({ name, definition: site?.schema })),
  );
  const renames = findRenames(alone);

  const edit = (name: string, kind: Edit['kind'], say: (path: string) => string): PropertyEdit => {
    const path = extend(at.path, `.${name}`);
    const sites = both(declared, (properties) => properties.get(name)?.[0]);
    const pointer = (sites.after ?? sites.before ?? at.sites.after)?.pointer ?? role.pointer;
    const isRequirement = kind === 'requirement';
    const demands = (version: Version): unknown[] => [
      ...(required[version].has(name) ? [{ required: [name] }] : []),
      ...(isRequirement ? [] : [valueDemand(objects[version], name, role)]),
    ];
    return {
      kind,
      key: JSON.stringify([kind, pointer, name, required.after.has(name)]),
      at,
      name,
      path,
      scope,
      pointer,
      message: say(path),
      hazard: hazardOf(kind, required.after.has(name) && role.side === 'input', sites.after),
      values: isRequirement
        ? both(required, (names) => names.has(name))
        : both(sites, (site) => site?.schema),
      probes: (from) => [
        {
          accepted: [schemaOf(objects[from])],
          rejected: [allOf(demands(otherThan(from)))],
        },
      ],
    };
  };

  const removed = alone.before.map(({ name, definition }) =>
    edit(name, 'property-removed', (path) => {
      return `${role.noun} ${quote(path)} removed${deprecationOf(definition)}`;
    }),
  );
  const added = alone.after.map(({ name }) =>
    edit(name, 'property-added', (path) => {
      const need = required.after.has(name) ? 'required ' : 'optional ';
      const noun = role.side === 'input' ? need + role.noun : role.noun;
      return `new ${noun} ${quote(path)}`;
    }),
  );
  const toggled = unionOf(required)
    .filter((name) => required.before.has(name) !== required.after.has(name))
    .filter((name) => declared.before.has(name) === declared.after.has(name))
    .map((name) =>
      edit(name, 'requirement', (path) => {
        const [gained, lost] =
          role.side === 'input'
            ? ['is now required', 'is no longer required']
            : ['is now always present', 'may now be missing'];
        return `${labelOf(role, path)} ${required.after.has(name) ? gained : lost}`;
      }),
    );
  const arrivals = new Map(added.map((one) => [one.name, one]));
  const departures = removed.flatMap((before) => {
    const newName = renames.before.get(before.name);
    const after = newName === undefined ? undefined : arrivals.get(newName);
    if (!after) return [before];
    const halves = { before, after };
    return asRename(
      halves,
      both(halves, ({ name }, version) => required[version].has(name)),
      role,
    );
  });
  return [...departures, ...added.filter(({ name }) => !renames.after.has(name)), ...toggled];
}

/** The two halves of a rename share a key, so that both are judged and one change is reported. */
function asRename(
  halves: Pair<PropertyEdit>,
  isRequired: Pair<boolean>,
  role: Role,
): PropertyEdit[] {
  const { before, after } = halves;
  const values = both(halves, (half, version) => half.values[version]);
  const isConstrainedAlike = unchanged(both(values, (one) => withoutText(canonicalSchema(one))));
  const message = [
    `${role.noun} ${quote(before.path)} looks renamed to ${quote(after.name)}`,
    isConstrainedAlike ? '' : ', with other constraints',
    unchanged(isRequired) ? '' : `, and is ${isRequired.after ? 'now' : 'no longer'} required`,
    deprecationOf(values.before),
  ].join('');
  const shared = { key: before.key + after.key, path: before.path, pointer: after.pointer };
  return [before, after].map((half) => ({ ...half, ...shared, message, values }));
}

function hazardOf(
  kind: Edit['kind'],
  isDemanded: boolean,
  site: Site | undefined,
): string | undefined {
  if (kind === 'property-removed') return undefined;
  if (isDemanded) {
    const hasDefault = asObject(site?.schema).default !== undefined;
    return hasDefault ? 'its default does not help a client that validates' : undefined;
  }
  return kind === 'property-added'
    ? 'the object was open to that name, with other values'
    : undefined;
}

/** What a place asks of a property's value, whether it declares that property or not. */
function valueDemand(place: Place, name: string, role: Role): unknown {
  const schemas = nodesOf(place)
    .filter(isCertain)
    .flatMap((node) => {
      const [site] = propertiesOf([node]).get(name) ?? [];
      const others = node.keywords.additionalProperties ?? node.keywords.unevaluatedProperties;
      if (site) return [site.schema];
      return others === undefined || (others === false && role.side === 'output') ? [] : [others];
    });
  return { properties: { [name]: allOf(schemas) } };
}
