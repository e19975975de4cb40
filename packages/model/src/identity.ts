import type { Reach, Sign } from './reach';

/**
 * Which code answers. No path of one machine, no secret.
 * It is empty for a first-party script with no `pin`.
 */
export interface Identity {
  /** The URL of an HTTP server, without credentials or query values. */
  endpoint?: string;
  artifact?: Artifact;
  /** The files named by `pin`, relative to the config. */
  files?: readonly PinnedFile[];
}

export const artifactKinds = ['npm', 'pypi', 'image'] as const;

/** The package or image that a command runs. A member that could not be determined is absent. */
export interface Artifact {
  kind: (typeof artifactKinds)[number];
  name: string;
  /** For an image, its tag. */
  version?: string;
  /** Of a package's own files, or of an image as its registry serves it. */
  digest?: string;
  /** In place of a digest, for an image that was built locally. */
  imageId?: string;
  repository?: string;
  author?: string;
  /** The package itself and all that it depends on, sorted by name and version. */
  packages?: readonly PinnedPackage[];
  provenance?: Provenance;
}

/** Who built a package, as a verified attestation says. */
export interface Provenance {
  repository: string;
  /** Its file in the repository. */
  workflow: string;
  /** The release that was attested. It lags where a registry offers no attestations. */
  version: string;
}

/** What came of asking the registry about a release. */
export type Attestation = { state: 'verified' | 'unknown' } | { state: 'invalid'; reason: string };

/** One release in a dependency tree. */
export interface PinnedPackage {
  name: string;
  version: string;
  /** Of its archive. Absent for what a project installed, since the project's lockfile has it. */
  integrity?: string;
  /** Of its files, as they were before any install script ran. */
  digest?: string;
  /** A platform, and the digest of the binaries that an install script left there. */
  built?: string;
  /** It is installed only on these platforms, as in `os=linux cpu=x64`. */
  only?: string;
  /** Its folders under `node_modules`, unless the only one is its name. */
  at?: readonly string[];
  /** It comes from a file or a URL, and not from the registry. */
  archive?: true;
  reach?: Reach;
}

/** What was read in a package that a pin does not have. It is evidence, and is never stored. */
export interface Inspection extends Pick<PinnedPackage, 'name' | 'version' | 'digest'> {
  signs: readonly Sign[];
  /** Where it differs from the pinned bytes of the same version, if this machine has seen those. */
  changedFiles?: readonly string[];
}

/** An install in the store whose code had changed, and that was made again. */
export interface Restored {
  files: readonly string[];
  keptIn: string;
}

export interface PinnedFile {
  path: string;
  digest: string;
}

export function idOfPackage({ name, version }: Pick<PinnedPackage, 'name' | 'version'>): string {
  return `${name}@${version}`;
}

/** Whether two copies of a release agree in all that is known of both. */
export function hasSameBytes(a: PinnedPackage, b: PinnedPackage): boolean {
  const agree = (one?: string, other?: string): boolean => !one || !other || one === other;
  const platformOf = ({ built }: PinnedPackage): string | undefined => built?.split(' ')[0];
  return (
    agree(a.integrity, b.integrity) &&
    agree(a.digest, b.digest) &&
    (platformOf(a) !== platformOf(b) || a.built === b.built)
  );
}
