import { groupBy, listOf, plural, toPointer, type Artifact, type Excerpt } from '@mcpward/model';
import {
  addedReach,
  describeSign,
  hasSameBytes,
  idOfPackage,
  signsIn,
  type AddedSign,
  type Inspection,
  type PinnedPackage,
} from '@mcpward/model/internal';
import { both, unionOf, type Difference, type Pair } from './difference';
import { differsOnlyByPlatform, unmatched } from './partial/other-platform';

export interface TreeChanges {
  differences: Difference[];
  /** What the server's own package newly does, short of `code_access_added`. */
  ownExcerpts: Excerpt[];
}

const mostExcerpts = 200;

/** How two dependency trees of one server differ, but for the version of the server itself. */
export function treeChanges(
  artifacts: Pair<Artifact>,
  inspections: readonly Inspection[] = [],
): TreeChanges {
  const trees = both(artifacts, ({ packages = [] }) => packages);
  const byId = both(trees, (tree) => groupBy(tree, idOfPackage));
  const isTampered = (live: PinnedPackage): boolean =>
    byId.before.get(idOfPackage(live))?.every((twin) => !hasSameBytes(twin, live)) ?? false;
  const tampered = trees.after.filter(isTampered);
  const moved = differsOnlyByPlatform(trees) ? { before: [], after: [] } : unmatched(trees);
  const inspectionOf = (live: PinnedPackage): Inspection | undefined =>
    inspections.find(
      (each) => idOfPackage(each) === idOfPackage(live) && each.digest === live.digest,
    );

  const { name: root } = artifacts.after;
  const added = addedReach(
    trees.before.map(({ name, version, reach = [] }) => ({ name, version, reach })),
    [...tampered, ...moved.after].map((live) => ({
      ...live,
      // Between two lockfiles, there is no code to point at.
      signs: inspectionOf(live)?.signs ?? signsIn(live.reach ?? []),
    })),
    root,
  );
  const common = added.filter(({ rare }) => !rare);
  const inAny = (packages: readonly PinnedPackage[]): Excerpt[] =>
    excerptsOf(
      common.filter((sign) =>
        packages.some(({ name, version }) => name === sign.package && version === sign.version),
      ),
    );

  const dependencies = both(moved, (packages, side) =>
    packages.filter(({ name, version }) => name !== root || version !== artifacts[side].version),
  );
  return {
    differences: [
      ...codeAccess(added.filter(({ rare }) => rare)),
      ...tampered.map((live) => withExcerpts(otherBytes(live, inspectionOf(live)), inAny([live]))),
      ...dependencyChange(dependencies).map((each) =>
        withExcerpts(each, inAny(dependencies.after)),
      ),
    ],
    ownExcerpts: inAny(moved.after.filter((live) => !dependencies.after.includes(live))),
  };
}

function codeAccess(signs: readonly AddedSign[]): Difference[] {
  const byPackage = groupBy(signs, (sign) => idOfPackage({ ...sign, name: sign.package }));
  return [...byPackage].map(([id, own]) => {
    const message = `${id} now ${listOf(describeKinds(own), Infinity)}`;
    const pointer = pointerTo(id);
    return withExcerpts({ class: 'code_access_added', pointer, message }, excerptsOf(own));
  });
}

function otherBytes(live: PinnedPackage, inspection?: Inspection): Difference {
  const { changedFiles = [] } = inspection ?? {};
  const where = changedFiles.length > 0 ? `, in ${listOf(changedFiles, 3)}` : '';
  return {
    class: 'identity_changed',
    pointer: pointerTo(idOfPackage(live)),
    message: `${live.name} ${live.version} has the pinned version but other bytes${where}`,
  };
}

/** One finding for all, since a fresh install moves many at once. */
function dependencyChange(moved: Pair<PinnedPackage[]>): Difference[] {
  const byName = both(moved, (packages) => groupBy(packages, ({ name }) => name));
  // New ones first, and those that are gone last.
  const rank = (name: string): number =>
    Number(byName.before.has(name)) - Number(byName.after.has(name));
  const names = unionOf(both(byName, (groups) => groups.keys()))
    .sort()
    .sort((a, b) => rank(a) - rank(b));
  if (names.length === 0) return [];
  const steps = names.map((name) => {
    const { before, after } = both(byName, (groups) =>
      groups
        .get(name)
        ?.map(({ version }) => version)
        .join(', '),
    );
    if (before === undefined) return `${name} ${after} (new)`;
    return after === undefined ? `${name} ${before} (gone)` : `${name} ${before} → ${after}`;
  });
  const count = plural(names.length, 'dependency', 'dependencies');
  return [
    {
      class: 'dependency_changed',
      pointer: '/identity/artifact/packages',
      message: `${count} changed: ${listOf(steps, 3)}`,
      ...both(moved, (packages) => packages.map(idOfPackage)),
    },
  ];
}

/** Such as `starts a process (spawn and exec)`. */
function describeKinds(signs: readonly AddedSign[]): string[] {
  return [...groupBy(signs, ({ kind }) => kind)].map(([kind, alike]) =>
    describeSign({ kind, detail: listOf([...new Set(alike.map(({ detail }) => detail))], 3) }),
  );
}

/** The first use of every sign comes before the second of any, so that a short view has the range. */
function excerptsOf(signs: readonly AddedSign[]): Excerpt[] {
  return [...groupBy(signs, (sign) => sign.package + describeSign(sign)).values()]
    .flatMap((uses) => uses.map((sign, turn) => ({ sign, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ sign }) => {
      const { file, line, text } = sign;
      const id = idOfPackage({ ...sign, name: sign.package });
      return { label: describeSign(sign), package: id, file, ...(line > 0 && { line, text }) };
    });
}

export function withExcerpts(difference: Difference, excerpts: Excerpt[]): Difference {
  if (excerpts.length <= mostExcerpts)
    return excerpts.length > 0 ? { ...difference, excerpts } : difference;
  const message = `${difference.message} (${mostExcerpts} of ${excerpts.length} places are shown)`;
  return { ...difference, message, excerpts: excerpts.slice(0, mostExcerpts) };
}

function pointerTo(id: string): string {
  return toPointer(['identity', 'artifact', 'packages', id]);
}
