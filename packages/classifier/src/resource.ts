import { viewMeta } from './apps/view-meta';
import { commonFields, fields, metadata, prose } from './fields';

/** A resource or a resource template. Its `name` is a label that a model reads, not its key. */
export const resource = fields({
  ...commonFields,
  _meta: viewMeta,
  name: prose,
  mimeType: metadata,
  size: metadata,
  annotations: fields({ audience: metadata, priority: metadata, lastModified: metadata }),
});
