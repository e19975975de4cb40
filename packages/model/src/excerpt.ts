/** One line of a file, as evidence. */
export interface Excerpt {
  /** What the line shows, such as `starts a process`. */
  label?: string;
  /** Such as `left-pad@1.3.0`. */
  package?: string;
  /** From the top of the package or extension. */
  file: string;
  line?: number;
  text?: string;
}
