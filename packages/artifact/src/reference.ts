import type { Artifact } from '@mcpward/model';

/** How a command names a package or an image. */
export interface Reference {
  /** Finds the release that ran. What cannot be found is left out. */
  resolve: () => Promise<Artifact>;
  /** Set if the same command can run other code tomorrow. */
  floating?: {
    /** As written, less any credentials. */
    written: string;
    /** What to write in its place to get exactly this artifact, with a gap for what is unknown. */
    pinnedForm: (artifact: Artifact) => string;
  };
}
