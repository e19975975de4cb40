import { join } from 'node:path';
import { compareText, groupBy } from '@mcpward/model';
import { idOfPackage, reachOf, type Sign } from '@mcpward/model/internal';
import type { ReadFolder, ReadPackage } from '../tree/tree';
import type { Resolved } from './plan';

/** A client's npm runs the scripts in the registry's record, which need not be those in the archive. */
const scriptOfRecord: Sign = {
  kind: 'install',
  detail: "a script that only the registry's record has",
  file: 'package.json',
  line: 0,
  text: '',
};

/** The packages of an install, each with what it takes to install it again. */
export function asPlanned(
  tree: readonly ReadFolder[],
  plan: readonly Resolved[],
  folder: string,
): ReadPackage[] {
  const unplanned = new Map(tree.map((each) => [each.folder, each]));
  const releases = groupBy(plan, (each) => `${idOfPackage(each)} ${each.integrity}`);
  const planned = [...releases.values()].flatMap((copies): ReadPackage[] => {
    const read = copies.flatMap(({ at }) => unplanned.get(join(folder, 'node_modules', at)) ?? []);
    for (const each of read) unplanned.delete(each.folder);
    const { name, version, integrity, only, archive, hasInstallScript } = copies[0];
    const at = copies.map((copy) => copy.at);
    const placed = { integrity, ...(at.join() !== name && { at }), ...(archive && { archive }) };
    if (only === undefined) {
      return read.map((each) => {
        // Nothing has been built yet, so the archive's hash covers its binaries.
        const { digest, reach: own = [] } = each.pin;
        const isUnseen = hasInstallScript && !own.some((line) => line.startsWith('install '));
        const declared = isUnseen ? [scriptOfRecord] : [];
        const reach = [...own, ...reachOf(declared)].sort(compareText);
        return {
          ...each,
          pin: { name, version, ...placed, digest, ...(reach.length > 0 && { reach }) },
          signs: async () => [...declared, ...(await each.signs())],
        };
      });
    }

    // To be equal on every platform, the pin holds only what the registry says of such a package.
    const declared = declaredSigns(only, hasInstallScript);
    const signs = async (): Promise<Sign[]> => [
      ...declared,
      ...((await read[0]?.signs()) ?? []).filter(
        ({ kind }) => !declared.some((sign) => sign.kind === kind),
      ),
    ];
    return [{ pin: { name, version, ...placed, only, reach: reachOf(declared) }, signs }];
  });
  // What is left came bundled in another's archive.
  return [...planned, ...unplanned.values()];
}

function declaredSigns(only: string, hasInstallScript = false): Sign[] {
  const kinds = hasInstallScript ? (['install', 'native'] as const) : (['native'] as const);
  const place = { file: 'package.json', line: 1, text: only };
  return kinds.map((kind) => ({ kind, detail: 'for its platform', ...place }));
}
