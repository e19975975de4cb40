// A pattern is text in which two reserved characters are wildcards.

/** Any text without the separator. */
export const part = '\u{E000}';
/** Any text. */
export const any = '\u{E001}';

/**
 * Whether a pattern matches a text. The text may be a pattern too, and then all that it matches is
 * matched. It takes the product of their lengths at worst, where a regular expression could take ages.
 */
export function covers(pattern: string, text: string, separator = '/'): boolean {
  const isWild = (at: number): boolean => pattern[at] === part || pattern[at] === any;
  const reach = (states: Set<number>, at: number): void => {
    states.add(at);
    for (let next = at; isWild(next); next++) states.add(next + 1);
  };
  let states = new Set<number>();
  reach(states, 0);
  for (let index = 0; index < text.length && states.size > 0; index++) {
    const character = text[index];
    const isPlain = character !== separator && character !== any;
    const next = new Set<number>();
    for (const at of states) {
      if (pattern[at] === any || (pattern[at] === part && isPlain)) reach(next, at);
      else if (!isWild(at) && pattern[at] === character) reach(next, at + 1);
    }
    states = next;
  }
  return states.has(pattern.length);
}
