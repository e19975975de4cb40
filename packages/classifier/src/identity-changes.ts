import {
  plural,
  toPointer,
  type Artifact,
  type Change,
  type Identity,
  type Subject,
} from '@mcpward/model';
import type { Inspection, PinnedFile } from '@mcpward/model/internal';
import { evidence, type Difference } from './difference';
import { treeChanges, withExcerpts } from './tree-changes';
import { provenanceChanges } from './provenance-changes';
import { isSameRepository } from './repository';

/** How the code behind a server differs. A side with no identity, such as a saved contract, gives none. */
export function identityChanges(
  before: Identity | undefined,
  after: Identity | undefined,
  subject: Subject,
  inspections?: readonly Inspection[],
): Change[] {
  if (!before || !after) return [];
  return [
    ...sourceChanges(before, after, inspections),
    ...fileChanges(before.files, after.files),
  ].map((difference) => ({ ...difference, subject }));
}

function sourceChanges(
  before: Identity,
  after: Identity,
  inspections?: readonly Inspection[],
): Difference[] {
  const [was, is] = [describeSource(before), describeSource(after)];
  if (was === is) {
    return before.artifact && after.artifact
      ? [
          ...provenanceChanges(before.artifact, after.artifact),
          ...artifactChanges(before.artifact, after.artifact, inspections),
        ]
      : [];
  }
  return [
    {
      class: 'identity_changed',
      pointer: before.endpoint === after.endpoint ? '/identity/artifact' : '/identity/endpoint',
      message: `the server is now ${is}, not ${was}`,
    },
  ];
}

function describeSource({ endpoint, artifact }: Identity): string {
  const nouns = { npm: 'the npm package', pypi: 'the Python package', image: 'the image' };
  const code = artifact && `${nouns[artifact.kind]} ${artifact.name}`;
  if (endpoint === undefined) return code ?? 'a command with no known package';
  return code ? `the endpoint ${endpoint} through ${code}` : `the endpoint ${endpoint}`;
}

/** Compares two releases of one package or image, with their dependencies if both have them. */
function artifactChanges(
  before: Artifact,
  after: Artifact,
  inspections?: readonly Inspection[],
): Difference[] {
  if (before.packages && !after.packages) {
    const message = `the code of ${release(before)} was pinned, and the command is now one whose code cannot be read`;
    return [{ class: 'identity_changed', pointer: '/identity/artifact', message }];
  }
  if (!before.packages) return releaseChanges(before, after);
  const { differences, ownExcerpts } = treeChanges({ before, after }, inspections);
  const upgrade = before.version === after.version ? [] : releaseChanges(before, after);
  return [...differences, ...upgrade.map((change) => withExcerpts(change, ownExcerpts))];
}

function releaseChanges(before: Artifact, after: Artifact): Difference[] {
  const [oldBytes, newBytes] = [bytesOf(before), bytesOf(after)];
  const sameVersion = before.version === after.version;
  // An image's tag is only a label on its digest.
  if (oldBytes === newBytes && (sameVersion || (after.kind === 'image' && newBytes))) return [];

  // What an older lockfile could not know is no drift.
  if (after.packages && !oldBytes && (sameVersion || before.version === undefined)) return [];

  const tampered = after.kind !== 'image' && sameVersion && oldBytes && newBytes;
  const summary = tampered
    ? `${release(after)} has the pinned version but other bytes`
    : describeRelease(before, after);
  return [
    {
      class: tampered ? 'identity_changed' : 'implementation_changed',
      pointer: '/identity/artifact',
      message: `${summary}${describeOwnership(before, after)}`,
      before: withoutTree(before),
      after: withoutTree(after),
    },
  ];
}

function withoutTree({ packages, ...own }: Artifact): Artifact {
  return own;
}

function describeRelease(before: Artifact, after: Artifact): string {
  if (before.version && after.version && before.version !== after.version) {
    return `${after.name} went from version ${before.version} to ${after.version}`;
  }
  if (bytesOf(before) && bytesOf(after)) return `${release(after)} has another digest`;
  const knewMore = bytesOf(before) ?? (after.version === undefined && !bytesOf(after));
  return knewMore
    ? `${release(before)} was pinned, and whether the same code runs now is unknown`
    : `${release(after)} runs now, and whether the same code was pinned is unknown`;
}

/** New owners are worth a look, though packages do move. */
function describeOwnership(before: Artifact, after: Artifact): string {
  if (before.digest === undefined || after.digest === undefined) return '';
  return (['repository', 'author'] as const)
    .filter((key) =>
      key === 'author' ? before[key] !== after[key] : !isSameRepository(before[key], after[key]),
    )
    .map((key) => `; ${key} now ${after[key] ?? 'not given'} (was ${before[key] ?? 'not given'})`)
    .join('');
}

function bytesOf({ digest, imageId }: Artifact): string | undefined {
  return digest ?? imageId;
}

function release({ kind, name, version }: Artifact): string {
  return version === undefined ? name : `${name}${kind === 'image' ? ':' : ' '}${version}`;
}

function fileChanges(
  before: readonly PinnedFile[] = [],
  after: readonly PinnedFile[] = [],
): Difference[] {
  if (before.length === 0 && after.length === 0) return [];
  if (before.length === 0 || after.length === 0) {
    const message =
      after.length === 0
        ? `the lock pins ${plural(before.length, 'file')}, and \`pin\` no longer names any`
        : `\`pin\` now names ${plural(after.length, 'file')}, and the lock has none`;
    return [{ class: 'identity_changed', pointer: '/identity/files', message }];
  }

  const oldDigests = new Map(before.map(({ path, digest }) => [path, digest]));
  const newDigests = new Map(after.map(({ path, digest }) => [path, digest]));
  return [...new Set([...oldDigests.keys(), ...newDigests.keys()])]
    .filter((path) => oldDigests.get(path) !== newDigests.get(path))
    .sort()
    .map((path) => fileChange(path, oldDigests.get(path), newDigests.get(path)));
}

function fileChange(path: string, before?: string, after?: string): Difference {
  const event = before === undefined ? 'is new' : after === undefined ? 'is gone' : 'changed';
  return {
    class: 'identity_changed',
    pointer: toPointer(['identity', 'files', path]),
    message: `the pinned file ${path} ${event}`,
    ...evidence({ before, after }),
  };
}
