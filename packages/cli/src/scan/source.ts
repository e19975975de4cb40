import type { Extension, Finding, Snapshot } from '@mcpward/model';
import { serverNamed, type Project } from '../project';
import type { Checked } from '../report/locations';

/** A contract or an extension to scan, or the reason that there is none. */
export interface Source extends Checked {
  findings: Finding[];
  /** A lockfile's entry, which may hold less than the server sent. */
  snapshot?: Snapshot;
  extension?: Extension;
}

export function problem(project: Project, finding: Finding): Source {
  return { server: serverNamed(project, finding.server), findings: [finding] };
}
