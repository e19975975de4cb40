import type { Subject } from './contract';
import type { DriftClass, Witness } from './change';

/** The steps of semantic versioning, largest first. */
export const bumps = ['major', 'minor', 'patch', 'none'] as const;

export type Bump = (typeof bumps)[number];

/** What an author has changed since a release. Plain JSON. */
export interface Release {
  bump: Bump;
  /** Largest step first. */
  changes: ReleaseChange[];
}

export interface ReleaseChange {
  bump: Bump;
  server: string;
  class: DriftClass;
  subject: Subject;
  message: string;
  /** Of what is new: the first sentence of its description. */
  summary?: string;
  witness?: Witness;
}
