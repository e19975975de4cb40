import { readPackage, type PackageFile } from '@mcpward/artifact/reach';
import {
  addedReach,
  reachOf,
  type AddedSign,
  type Reach,
  type Sign,
} from '@mcpward/model/internal';
import { percent, type Figure } from '../figure';
import { edits, type Edit } from './edits';
import { heldOut, servers, type Release } from './releases';
import { filesOf, signsOf, treeOf, type InstalledPackage } from './trees';

const mostFlagged = 0.1;
const leastNamed = 0.9;

type Read = InstalledPackage & { signs: Sign[]; reach: Reach };

/** Scores the reader of code on real servers, which are installed into `cache` and never run. */
export function evaluateCode(cache: string): Figure[] {
  const known = new Map<string, Read>();
  const read = (release: Release): Read[] =>
    treeOf(release, cache).map((installed) => {
      const id = `${installed.name}@${installed.version}`;
      const seen = known.get(id);
      if (seen) return seen;
      const signs = signsOf(installed, cache);
      const result = { ...installed, signs, reach: reachOf(signs) };
      known.set(id, result);
      return result;
    });
  const newest = servers.flatMap((releases) => releases.slice(-1));
  return [
    scoreUpgrades('Real upgrades that get code_access_added', servers, read),
    scoreUpgrades('The same, on servers that the rules were not fitted to', heldOut, read),
    scoreEdits(newest.map((release) => ({ name: release.name, tree: read(release) }))),
  ];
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

/** Each edit goes into a patch release of one server, and of one of its dependencies. */
function scoreEdits(trees: readonly { name: string; tree: Read[] }[]): Figure {
  const editable = new Set(
    [...new Set(trees.flatMap(({ tree }) => tree))].filter((each) => scriptOf(filesOf(each))),
  );
  const results = edits.flatMap((edit, index) => {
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
    name: 'Inert edits that are named with file and line',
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
      /^((dist|build|lib|bin|src)\/)?[\w-]+\.[cm]?js$/.test(path) && !/test|config/.test(path),
  );
}
