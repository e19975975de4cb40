/**
 * Which code answers, as far as can be told without asking a registry. No path of one machine, no
 * secret. It is empty for a first-party script with no `pin`.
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
}

export interface PinnedFile {
  path: string;
  digest: string;
}
