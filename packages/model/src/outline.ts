import type { pinnedKinds } from './contract';

/** A pinned thing at a glance, as pinned and as it is now. One that is new or gone has one side. */
export interface Outline {
  kind: (typeof pinnedKinds)[number];
  before?: Extent;
  after?: Extent;
}

export interface Extent {
  version?: string;
  /** Of a server. Absent if it was not started. */
  tools?: number;
  /** Of an extension. */
  files?: number;
  /** The length of the text that a model is given. */
  characters?: number;
}
