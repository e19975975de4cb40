/** A place in a file. Lines and columns count from 1. */
export interface Location {
  file: string;
  line?: number;
  column?: number;
  /** Where a span ends: its last line, and the column after its last character. */
  endLine?: number;
  endColumn?: number;
}

export interface ErrorDetails {
  /** What the user can do about it. */
  remedy?: string;
  location?: Location;
  /** Raw text that shows the fault, such as the end of a server's stderr. */
  evidence?: string;
  cause?: unknown;
}

const brand = Symbol.for('mcpward.McpwardError');

/** Something could not be checked, for a reason that the user can act on. Shown without a stack. */
export class McpwardError extends Error {
  /** A plugin has its own copy of this class, and must know the errors of the CLI's. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (this !== McpwardError) return super[Symbol.hasInstance](value);
    return value instanceof Error && brand in value;
  }

  override name = 'McpwardError';
  readonly remedy?: string;
  readonly location?: Location;
  readonly evidence?: string;

  constructor(message: string, { remedy, location, evidence, cause }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    Object.defineProperty(this, brand, {});
    this.remedy = remedy;
    this.location = location;
    this.evidence = evidence;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
