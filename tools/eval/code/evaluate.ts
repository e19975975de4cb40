import { readPackage, type PackageFile } from '@mcpward/artifact/reach';
import {
  addedReach,
  reachOf,
  type AddedSign,
  type Reach,
  type Sign,
} from '@mcpward/model/internal';
import { percent, type Figure } from '../figure';
import { edits, laterEdits, type Edit } from './edits';
import { fixtureServers, heldOut, servers, type Release } from './releases';
import { filesOf, fixtureTreeOf, signsOf, treeOf, type InstalledPackage } from './trees';

const mostFlagged = 0.1;
const leastNamed = 0.9;

type Read = InstalledPackage & { signs: Sign[]; reach: Reach };

interface Server {
  name: string;
  tree: Read[];
}

/** Scores the reader on edits to the real servers that the tests use. It needs no network. */
export function evaluateCode(): Figure[] {
  const read = readerOf((installed) => readPackage(filesOf(installed)));
  return scoreBatches(fixtureServers.map((name) => ({ name, tree: read(fixtureTreeOf(name)) })));
}

/** Scores it on many real servers and their upgrades, which are installed into `cache` and never run. */
export function evaluateReleases(cache: string): Figure[] {
  const readTree = readerOf((installed) => signsOf(installed, cache));
  const read = (release: Release): Read[] => readTree(treeOf(release, cache));
  const newest = servers.flatMap((releases) => releases.slice(-1));
  return [
    scoreUpgrades('Real upgrades that get code_access_added', servers, read),
    scoreUpgrades('The same, on servers that were chosen later', heldOut, read),
    ...scoreBatches(newest.map((release) => ({ name: release.name, tree: read(release) }))),
  ];
}

/** Reads each release once, and gives the same object for it in every tree. */
function readerOf(
  signsIn: (installed: InstalledPackage) => Sign[],
): (tree: readonly InstalledPackage[]) => Read[] {
  const known = new Map<string, Read>();
  return (tree) =>
    tree.map((installed) => {
      const id = `${installed.name}@${installed.version}`;
      const signs = known.get(id)?.signs ?? signsIn(installed);
      const read = known.get(id) ?? { ...installed, signs, reach: reachOf(signs) };
      known.set(id, read);
      return read;
    });
}

function scoreUpgrades(
  name: string,
  list: Release[][],
  read: (release: Release) => Read[],
): Figure {
  const upgrades = list.flatMap((releases) =>
    releases.slice(1).map((release, index) => {
      const previous = releases[index] ?? release;
      const before = read(previous);
      const changed = read(release).filter((each) => !before.includes(each));
      const rare = addedReach(before, changed, release.name).filter((sign) => sign.rare);
      return { id: `${release.name} ${previous.version} to ${release.version}`, rare };
    }),
  );
  const flagged = upgrades.filter(({ rare }) => rare.length > 0);
  const reasons = flagged.map(({ id, rare }) => {
    const signs = new Set(rare.map((sign) => `${sign.kind} in ${sign.package}`));
    return `\n    - ${id}: ${[...signs].join(', ')}`;
  });
  return {
    name,
    measured: `${flagged.length} of ${upgrades.length} (${percent(flagged.length, upgrades.length)}), of ${list.length} servers${reasons.join('')}`,
    target: `at most ${percent(mostFlagged, 1)}`,
    ok: flagged.length <= mostFlagged * upgrades.length,
  };
}

function scoreBatches(trees: readonly Server[]): Figure[] {
  const name = `Inert edits to ${trees.length} servers that are named with file and line`;
  return [
    { name, ...scoreEdits(edits, trees) },
    { name: 'The same, for a later batch', ...scoreEdits(laterEdits, trees) },
  ];
}

/** Each edit goes into a patch release of one server, and of one of its dependencies. */
function scoreEdits(batch: readonly Edit[], trees: readonly Server[]): Omit<Figure, 'name'> {
  const editable = new Set(
    [...new Set(trees.flatMap(({ tree }) => tree))].filter((each) => scriptOf(filesOf(each))),
  );
  const results = batch.flatMap((edit, index) => {
    const { name, tree } = trees[index % trees.length] ?? { name: '', tree: [] };
    const others = tree.filter((each) => each.name !== name && editable.has(each));
    const targets = [tree.find((each) => each.name === name), others[(index * 7) % others.length]];
    return targets.flatMap((target) => {
      if (!target) return [];
      const found = signsAt(edit, target, tree, name);
      return { id: `${edit.name}, in ${target.name}`, found };
    });
  });
  const missed = results.filter(({ found }) => found.length === 0);
  const named = results.length - missed.length;
  const stopped = results.filter(({ found }) => found.some(({ rare }) => rare)).length;
  return {
    measured: `${named} of ${results.length} (${percent(named, results.length)}); ${stopped} get code_access_added${missed.map(({ id }) => `\n    - missed: ${id}`).join('')}`,
    target: `at least ${percent(leastNamed, 1)}`,
    ok: named >= leastNamed * results.length,
  };
}

/** The new signs that point at the edited line, and are of the edit's kind. */
function signsAt(edit: Edit, target: Read, tree: readonly Read[], rootName: string): AddedSign[] {
  const files = filesOf(target);
  const file = edit.scripts ? files.find(({ path }) => path === 'package.json') : scriptOf(files);
  if (!file) throw new Error(`${target.name} has no file to edit.`);
  const { text, line } = applied(edit, file.read().toString());
  const signs = readPackage(
    files.map((each) =>
      each === file ? { path: file.path, read: () => Buffer.from(text) } : each,
    ),
  );
  const version = target.version.replace(/\d+$/, (patch) => String(Number(patch) + 1));
  return addedReach(tree, [{ name: target.name, version, signs }], rootName).filter(
    (sign) =>
      sign.file === file.path &&
      sign.line === line &&
      edit.kinds.includes(sign.kind) &&
      sign.detail.includes(edit.detail ?? ''),
  );
}

function applied({ line = '', scripts }: Edit, source: string): { text: string; line: number } {
  if (!scripts) return { text: `${source}\n${line}\n`, line: source.split('\n').length + 1 };
  const text = JSON.stringify({ ...(JSON.parse(source) as object), scripts }, null, 2);
  return { text, line: text.split('\n').indexOf('  "scripts": {') + 2 };
}

function scriptOf(files: readonly PackageFile[]): PackageFile | undefined {
  return files.find(
    ({ path }) =>
      /^((dist|build|lib|bin|src)\/)?[\w-]+\.[cm]?js$/.test(path) &&
      !/test|bench|config/.test(path),
  );
}
