import { basename, dirname, join, sep } from 'node:path';
import { compareText, groupBy, McpwardError, messageOf, type Artifact } from '@mcpward/model';
import {
  codeOf,
  hasSameBytes,
  idOfPackage,
  type Inspection,
  type PinnedPackage,
  type Sign,
} from '@mcpward/model/internal';
import type { FileIndex, ListedFile } from '../cache/file-index';
import { keyOf } from '../cache/folder';
import { hasInstallScript, platformsOf, textOf } from '../npm/manifest';
import { readerVersion } from '../reach/version';
import type { Obtained } from '../reference';
import { graphOf, type Graph, type GraphRequest, type Installed } from './graph';
import { ownDigest } from './own-digest';
import type * as Reader from './read';

interface TreeRequest extends GraphRequest {
  cache: string;
  index: FileIndex;
  /** Files that are known to be no part of their package. */
  written?: ReadonlySet<string>;
}

export interface ReadPackage {
  pin: PinnedPackage;
  signs: () => Promise<Sign[]>;
  /** The files in which it differs from a release with this digest, if this machine has seen that. */
  changedSince?: (digest: string) => Promise<string[] | undefined>;
}

export type ReadFolder = Installed & ReadPackage;

export interface Tree extends Pick<Graph, 'searched'> {
  server: ReadFolder;
  /** The server is among them. */
  packages: ReadFolder[];
  ownDigest: string;
}

/** Reads each package of an installed tree. Bytes that this machine has read before are not parsed again. */
export async function readTree(request: TreeRequest): Promise<Tree> {
  const graph = graphOf(request);
  const packages: ReadFolder[] = [];
  for (const installed of graph.packages) {
    const { folder, manifest } = installed;
    const release = {
      name: textOf(manifest.name) || basename(folder),
      version: textOf(manifest.version) ?? '',
    };
    const { summary, ...read } = await readInstalled(installed, graph, request).catch(
      (error: unknown) => {
        throw explained(error, idOfPackage(release));
      },
    );
    const { digest, built, reach } = summary;
    const only = installed.isOptional ? platformsOf(manifest) : undefined;
    const pin = {
      ...release,
      digest,
      ...(built && { built }),
      ...(only && { only }),
      ...(reach.length > 0 && { reach }),
    };
    packages.push({ ...installed, ...read, pin });
  }
  const [server] = packages as [ReadFolder];
  const { index, written } = request;
  const own = await index.note(keyOf(packages.map(({ pin }) => [pin.digest, pin.built])), () =>
    ownDigest(server, index, (file) => written?.has(file) ?? false),
  );
  index.save();
  return { server, packages, ownDigest: own, searched: graph.searched };
}

async function readInstalled(
  { folder, manifest, standIns }: Installed,
  { places }: Graph,
  { cache, index, written }: TreeRequest,
): Promise<Omit<ReadPackage, 'pin'> & { summary: Reader.Summary }> {
  const isListedApart = (path: string): boolean =>
    (path.includes('node_modules/') && places.has(join(folder, path))) ||
    (written !== undefined && written.size > 0 && written.has(join(folder, path)));
  const files = [
    ...index.list(folder, isListedApart),
    ...standIns.flatMap((file) => standIn(file, folder, index)),
  ];
  const contents: Reader.Contents = {
    folder,
    files,
    cache,
    isBuilt: hasInstallScript(folder, manifest),
  };
  const key = keyOf([
    readerVersion,
    process.versions.modules,
    files.map(({ path, digest }) => path + digest).join(),
  ]);
  // The parser is large, and an unchanged tree needs none.
  const reader = (): Promise<typeof Reader> => import('./read');
  return {
    summary: await index.note(key, async () => (await reader()).summarize(contents)),
    signs: async () => (await reader()).signsOf(contents),
    changedSince: async (digest) => (await reader()).changedFiles(contents, digest),
  };
}

function standIn(file: string, folder: string, index: FileIndex): ListedFile[] {
  if (file.startsWith(folder + sep)) return [];
  return index
    .list(dirname(file), (path) => path !== basename(file))
    .map((listed) => ({ ...listed, path: `../${listed.path}` }));
}

/** The artifact of a tree, and what was read in the packages that the pin does not have. */
export async function describeTree(
  {
    server: { manifest, pin },
    packages,
    ownDigest: digest,
  }: Omit<Tree, 'packages'> & { packages: readonly ReadPackage[] },
  pinned: Artifact | undefined,
): Promise<Pick<Obtained, 'artifact' | 'inspections' | 'mcpName'>> {
  const sortKey = ({ pin }: { pin: PinnedPackage }): string =>
    `${idOfPackage(pin)} ${pin.digest} ${pin.integrity}`;
  const distinct = [...new Map(packages.map((each) => [sortKey(each), each]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, each]) => each);

  const repository = textOf(manifest.repository, 'url')?.replace(/\/\/[^/]*@/, '//');
  const author = textOf(manifest.author, 'name');
  return {
    artifact: {
      kind: 'npm',
      name: pin.name,
      ...(pin.version && { version: pin.version }),
      digest,
      ...(repository && { repository }),
      ...(author && { author }),
      packages: distinct.map((each) => each.pin),
    },
    mcpName: textOf(manifest.mcpName),
    inspections: pinned?.packages && (await inspect(distinct, pinned.packages)),
  };
}

async function inspect(
  packages: readonly ReadPackage[],
  pinned: readonly PinnedPackage[],
): Promise<Inspection[]> {
  const pinnedById = groupBy(pinned, idOfPackage);
  const inspections: Inspection[] = [];
  for (const { pin, signs, changedSince } of packages) {
    const twins = pinnedById.get(idOfPackage(pin)) ?? [];
    if (twins.some((twin) => hasSameBytes(twin, pin))) continue;
    const changedFiles = twins[0]?.digest ? await changedSince?.(twins[0].digest) : undefined;
    const { name, version, digest } = pin;
    inspections.push({ name, version, digest, signs: await signs(), changedFiles });
  }
  return inspections;
}

function explained(cause: unknown, id: string): unknown {
  const isKnown = cause instanceof McpwardError;
  if (!isKnown && codeOf(cause) === undefined) return cause;
  return new McpwardError(`Could not read ${id}: ${messageOf(cause).replace(/\.$/, '')}.`, {
    remedy: isKnown
      ? (cause.remedy ?? 'Nothing was started. Keep to a release that can be read.')
      : 'Make its files readable, or install it again.',
    cause,
  });
}
