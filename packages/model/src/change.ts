import type { Subject } from './contract';
import type { Excerpt } from './excerpt';

export type DriftClass =
  | 'description_changed'
  | 'annotation_changed'
  | 'identity_changed'
  | 'code_access_added'
  | 'provenance_changed'
  | 'hook_changed'
  | 'script_changed'
  | 'permission_widened'
  | 'breaking_schema_change'
  | 'breaking_output_shape_change'
  | 'tool_removed'
  | 'feature_removed'
  | 'annotation_relaxed'
  | 'idempotency_changed'
  | 'input_property_added'
  | 'implementation_changed'
  | 'dependency_changed'
  | 'permission_narrowed'
  | 'nonbreaking_schema_change'
  | 'nonbreaking_output_shape_change'
  | 'tool_added'
  | 'feature_added'
  | 'resources_changed'
  | 'metadata_changed';

export type Risk = 'high' | 'medium' | 'low';

/** Complete arguments that are no longer accepted, a structured result that readers do not expect, or what is newly allowed. */
export interface Witness {
  side: 'input' | 'output' | 'permission';
  value: unknown;
}

/** One difference between two contracts. Plain JSON. */
export interface Change {
  class: DriftClass;
  subject: Subject;
  /** A JSON Pointer into the new subject, or into the old one for a removal. */
  pointer: string;
  /** One sentence that leaves out the subject's name, so that equal changes can be folded. */
  message: string;
  before?: unknown;
  after?: unknown;
  witness?: Witness;
  /** The lines of code or config behind it, gravest first. */
  excerpts?: readonly Excerpt[];
  /** Neither proved safe nor shown to break. The message gives the reason. */
  undecided?: true;
  /** Text that the server also acts on, as on a `default`. Serving the pinned text does not undo it. */
  changesBehavior?: true;
}
