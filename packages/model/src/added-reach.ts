import { groupBy } from './group-by';
import { marksIn, nameOfSign, signKinds, type Reach, type Sign, type SignKind } from './reach';

interface Release {
  name: string;
  version: string;
}

export interface AddedSign extends Sign {
  package: string;
  version: string;
  /** Real upgrades seldom add such a sign, so it needs a review before the code runs. */
  rare: boolean;
}

const alwaysRare: readonly SignKind[] = [
  'install',
  'email',
  'process',
  'eval',
  'load',
  'native',
  'unread',
];

/** What the packages in `after` reach and their pinned namesakes did not, gravest first. */
export function addedReach(
  before: readonly (Release & { reach: Reach })[],
  after: readonly (Release & { signs: readonly Sign[] })[],
  rootName: string,
): AddedSign[] {
  const pinnedByName = groupBy(before, ({ name }) => name);
  return after
    .flatMap(({ name, version, signs }) => {
      const pinned = (pinnedByName.get(name) ?? []).map(({ reach }) => marksIn(reach));
      return [...groupBy(signs, nameOfSign)].flatMap(([sign, uses]) => {
        const known = pinned.map((marks) => marks.get(sign)).find(Boolean);
        const added = known ? uses.filter(({ mark }) => mark && !known.includes(mark)) : uses;
        return added.map((use) => ({
          ...use,
          package: name,
          version,
          rare:
            (alwaysRare.includes(use.kind) || (use.kind === 'request' && name !== rootName)) &&
            uses.length > (known?.length ?? 0),
        }));
      });
    })
    .sort((a, b) => +b.rare - +a.rare || signKinds.indexOf(a.kind) - signKinds.indexOf(b.kind));
}
