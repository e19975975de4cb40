import { isStateless, revisions, type Finding, type Revision } from '@mcpward/model';

/** A page of the specification, such as `server/tools`, or the page in each era. */
export type Page = string | { legacy: string; stateless: string };

export const lastLegacyRevision = '2025-11-25';
export const firstStatelessRevision = '2026-07-28';

/** Pages that moved when the protocol became stateless. */
export const pages = {
  opening: { legacy: 'basic/lifecycle', stateless: 'server/discover' },
  versioning: { legacy: 'basic/lifecycle', stateless: 'basic/versioning' },
  stdio: { legacy: 'basic/transports', stateless: 'basic/transports/stdio' },
  http: { legacy: 'basic/transports', stateless: 'basic/transports/streamable-http' },
  progress: { legacy: 'basic/utilities/progress', stateless: 'basic/patterns/progress' },
} as const satisfies Record<string, Page>;

/**
 * The published revision by which a server is judged: the one that it answered, or else the one
 * before. A saved list that names none is judged by what most clients speak.
 */
export function revisionFor(protocolVersion: unknown): Revision {
  if (typeof protocolVersion !== 'string' || !/^\d{4}-\d\d-\d\d$/.test(protocolVersion)) {
    return lastLegacyRevision;
  }
  return revisions.findLast((revision) => revision <= protocolVersion) ?? revisions[0];
}

export function specificationOf(revision: Revision, page: Page): Finding['specification'] {
  const era = isStateless(revision) ? 'stateless' : 'legacy';
  const path = typeof page === 'string' ? page : page[era];
  return { revision, url: `https://modelcontextprotocol.io/specification/${revision}/${path}` };
}
