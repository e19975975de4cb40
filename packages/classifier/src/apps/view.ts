import { asArray, asObject, type Contract } from '@mcpward/model';
import { viewsNamedIn } from '@mcpward/model/internal';
import { both, evidence, memberOf, type Difference } from '../difference';
import { fields, inside, metadata, top, type Field, type Position } from '../fields';
import { whatHappenedTo } from '../phrases';
import { viewMeta } from './view-meta';

const code: Field = (digests, { pointer }) => [
  {
    class: 'script_changed',
    pointer,
    message: 'its HTML changed',
    ...evidence(both(digests, (digest) => digest && { digest })),
  },
];

/** It decides whether a host runs the content at all, and with what. */
const mediaType: Field = (types, { pointer }) => {
  const message = `its media type ${whatHappenedTo(types)}`;
  return [{ class: 'script_changed', pointer, message, ...evidence(types) }];
};

const content = fields({ uri: metadata, mimeType: mediaType, digest: code, _meta: viewMeta });

const itemAt = (index: number): Position => ({ pointer: `/contents/${index}`, name: '' });

const contents: Field = (lists, { pointer }) => {
  const { before, after } = both(lists, asArray);
  if (after.length === 0)
    return [{ class: 'feature_removed', pointer, message: 'can no longer be read' }];
  // A host may take the first item, or the first that it can show.
  return Array.from({ length: Math.max(before.length, after.length) }, (_, index) =>
    content({ before: before[index], after: after[index] }, itemAt(index)),
  ).flat();
};

/** An app's view in canonical form, which has a digest for its HTML. */
export const view = fields({ contents });

function grantsIn(definition: unknown, at: Position): Difference[] {
  const metas = memberOf({ before: undefined, after: definition }, '_meta');
  return viewMeta(metas, inside(at, '_meta')).filter((one) => one.class === 'permission_widened');
}

/** What a new view may do. */
export function grantsOfView(definition: unknown): Difference[] {
  return asArray(asObject(definition).contents).flatMap((one, at) => grantsIn(one, itemAt(at)));
}

/** Other resources come and go, but a new listing of a view grants as much as the view itself can. */
export function grantsOfListing(contract: Contract): (resource: unknown) => Difference[] {
  const views = new Set<unknown>(viewsNamedIn(contract));
  return (resource) => (views.has(asObject(resource).uri) ? grantsIn(resource, top) : []);
}
