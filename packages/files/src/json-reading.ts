// What the quick parser and the forgiving one have in common.
import { McpwardError } from '@mcpward/model';
import { limits } from '@mcpward/model/internal';

/** A lockfile wraps a definition in a few more levels than the reply that it came in. */
export const allowedDepth = limits.jsonDepth + 5;

export interface ParseOptions {
  /** Lets the last of a repeated key win. By default it is an error, as it hides the others. */
  allowRepeatedKeys?: boolean;
}

/** Text that cannot be read as JSON. */
export class JsonError extends McpwardError {
  /** Whether the text is sound as far as it goes, and only ends too soon. */
  isCutShort = false;
}
