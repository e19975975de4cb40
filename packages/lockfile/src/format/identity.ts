import { compareText, groupBy, type Artifact, type Identity } from '@mcpward/model';
import {
  artifactKinds,
  idOfPackage,
  type PinnedPackage,
  type Provenance,
} from '@mcpward/model/internal';
import {
  described,
  hash,
  mapOf,
  oneOf,
  optional,
  pairsOf,
  record,
  setOf,
  text,
  unlessEmpty,
  type Codec,
} from './codec';

const releases = mapOf(
  record<Omit<PinnedPackage, 'name' | 'version'>>({
    integrity: described(
      'Of its archive. For a Python package, of the list of its archives. Absent for what a project installed.',
      optional(text),
    ),
    digest: described('Of its files, before any install script ran.', optional(hash)),
    built: described(
      'A platform, and the digest of the binaries that an install script left there.',
      optional(text),
    ),
    only: described('The platforms that it is installed on.', optional(text)),
    at: described(
      'Its folders under `node_modules`, unless the only one is its name.',
      unlessEmpty(setOf(text)),
    ),
    archive: described('It comes from a file or a URL.', optional(oneOf([true]))),
    reach: described('What its code reaches.', unlessEmpty(setOf(text))),
  }),
);

/** By `name@version`. Further copies of a release, with other bytes, are numbered. */
const packages: Codec<readonly PinnedPackage[]> = {
  schema: releases.schema,
  read: (stored) =>
    [...releases.read(stored)]
      .sort(([a], [b]) => compareText(a, b))
      .map(([key, release]) => {
        const [, name = key, version = ''] = /^(.+?)@(.*?)(?: #\d+)?$/s.exec(key) ?? [];
        return { name, version, ...release };
      }),
  write: (all) =>
    releases.write(
      new Map(
        [...groupBy(all, idOfPackage)].flatMap(([id, copies]) =>
          copies.map((copy, index) => [index === 0 ? id : `${id} #${index + 1}`, copy] as const),
        ),
      ),
    ),
};

const artifact = record<Artifact>({
  author: optional(text),
  digest: described("Of a package's own files, or of an image in its registry.", optional(text)),
  imageId: described('Of an image that was built locally.', optional(text)),
  kind: oneOf(artifactKinds),
  name: text,
  repository: optional(text),
  version: described('For an image, its tag.', optional(text)),
  packages: described(
    'The package and all that it depends on, by `name@version`. From version 2.',
    unlessEmpty(packages),
  ),
  provenance: described(
    'Who built the package, and the last version whose attestation was verified. From version 2.',
    optional(record<Provenance>({ repository: text, workflow: text, version: text })),
  ),
});

export const identity = record<Identity>({
  endpoint: described('The URL, without credentials or query values.', optional(text)),
  artifact: described(
    'The package or image. A member that could not be determined is absent.',
    optional(artifact),
  ),
  files: described(
    'The files named by `pin`, by path from the config.',
    unlessEmpty(pairsOf('path', 'digest', hash)),
  ),
});
