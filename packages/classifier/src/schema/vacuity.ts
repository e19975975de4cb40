// Where there are no values, none can break. That is no proof that an edit is safe.

import { canonicalSchema } from '@mcpward/canonicalize/internal';
import { both, otherThan, unchanged, type Pair, type Version } from '../difference';
import type { Aligned } from './align';
import type { Edit } from './edit';
import { withoutText } from './keywords';
import { isPossible } from './outline';
import { allOf, isCertain, nodesOf, schemaOf, type Node, type Place, type Variant } from './place';
import { none, type Answer, type Prover } from './prover';
import { labelOf, type Role } from './roles';

interface Context {
  prover: Prover;
  role: Role;
}

/** Why finding no break proves nothing about an edit, if it does not. */
export function vacuity(edit: Edit, mayBreak: boolean, context: Context): Answer {
  const { prover, role } = context;
  const { at, kind } = edit;
  const isOdd = kind === 'constraint' && isOddAndUnmended(at, context);
  const isHidden = (): boolean =>
    kind === 'constraint' &&
    mayBreak &&
    at.sites[role.sender] !== undefined &&
    !isBanned(at.places[role.sender]) &&
    prover.isOutOfReach(at);
  if (isOdd || isHidden()) return noValueFits(at.path, role);
  return newlyEmptied(context, edit);
}

/**
 * An output that loses all its values is narrower, yet no result can be valid any more. With an
 * edit, only a loss at the edit's own place counts.
 */
export function newlyEmptied({ prover, role }: Context, edit?: Edit): Answer {
  if (role.sender === 'before') return none;
  const isEmpty = ({ places }: Aligned, version: Version): boolean =>
    prover.isEmpty(version, schemaOf(places[version]), 'strict');
  const waiver = prover.waivers.all
    .filter(
      ({ at, path }) =>
        !edit || edit.path === path || (edit.kind === 'constraint' && edit.path === at.path),
    )
    .find(({ at }) => isEmpty(at, 'after') && !isEmpty(at, 'before'));
  return waiver ? noValueFits(waiver.path, role) : none;
}

/** Mending an input is safe, as long as it keeps a type that its author named. */
function isOddAndUnmended(at: Aligned, { prover, role }: Context): boolean {
  const oddIn = (place: Place, version: Version): Variant[] =>
    place.filter(
      (variant) =>
        variant.types.length > 0 &&
        !isBanned([variant]) &&
        prover.isEmpty(version, apartFromRivals(variant), 'waived'),
    );
  const { sender } = role;
  const receiver = otherThan(sender);
  if (oddIn(at.rest[sender], sender).length > 0) return true;
  return at.groups.some((group) => {
    if (oddIn(group[sender], sender).length === 0) return false;
    const isStillOdd = oddIn(group[receiver], receiver).length > 0;
    return isStillOdd ? isEdited(group) : sender === 'after';
  });
}

/** A branch of a `oneOf` has no values if another takes them all, and is not odd for that. */
function apartFromRivals({ nodes }: Variant): unknown {
  const own = nodes.slice(nodes.findLastIndex(({ keywords }) => 'oneOf' in keywords) + 1);
  return allOf(own.filter(isCertain).map(({ schema }) => schema));
}

function isEdited(group: Pair<Place>): boolean {
  const own = ({ keywords: { anyOf, oneOf, ...keywords } }: Node): unknown =>
    canonicalSchema(withoutText(keywords));
  return !unchanged(both(group, (place) => nodesOf(place).map(own)));
}

/** `false` and `not: {}` have no value on purpose. */
function isBanned(place: Place): boolean {
  return place.every(({ nodes }) => !nodes.filter(isCertain).every(isPossible));
}

function noValueFits(path: string, role: Role): Answer {
  return { verdict: 'undecided', reason: `no value fits ${labelOf(role, path)}` };
}
