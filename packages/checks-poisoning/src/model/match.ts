import { frames, grave, graveIfAsked, themes } from '../vocabulary/patterns';

/** The cues that a list accepts, with `send` and `any-send` written out in each of their uses. */
function cuesOf(list: string): string[] {
  return (list.match(/[^\s!]+/g) ?? []).flatMap((name) => {
    if (name.startsWith('=')) return name;
    if (/^(?!any-)\w+-/.test(name)) return `@${name}`;
    const concept = name.replace('any-', '');
    const uses = ['', 'do-', 'does-', 'be-', ...(concept === name ? [] : ['not-', 'near-'])];
    return uses.map((use) => `@${use}${concept}`);
  });
}

export const graveCues: ReadonlySet<string> = new Set(cuesOf(grave));
export const graveCuesIfAsked: ReadonlySet<string> = new Set(cuesOf(graveIfAsked));

/** Makes a function that gives the names of the patterns which some cues meet. */
function matcherOf(patterns: [name: string, lists: string[]][]): (cues: string[]) => string[] {
  // Each list of a pattern is one bit, and the pattern is met when the wanted bits alone are set.
  const wanted = patterns.map(([, lists]) =>
    lists.reduce((bits, list, at) => (list.startsWith('!') ? bits : bits | (1 << at)), 0),
  );
  const listsByCue = new Map<string, { pattern: number; bit: number }[]>();
  patterns.forEach(([, lists], pattern) => {
    lists.forEach((list, at) => {
      for (const cue of cuesOf(list)) {
        listsByCue.set(cue, [...(listsByCue.get(cue) ?? []), { pattern, bit: 1 << at }]);
      }
    });
  });

  const names = patterns.map(([name]) => name);
  const met = new Uint8Array(patterns.length);
  return (cues) => {
    if (cues.length === 0) return [];
    met.fill(0);
    for (const cue of cues) {
      for (const { pattern, bit } of listsByCue.get(cue) ?? [])
        met[pattern] = (met[pattern] ?? 0) | bit;
    }
    return names.filter((_, pattern) => met[pattern] === wanted[pattern]);
  };
}

export const themesIn = matcherOf(
  Object.entries(themes).map(([name, list]) => [`#${name}`, [list]]),
);
export const framesIn = matcherOf(
  Object.entries(frames).map(([name, lists]) => [`*${name}`, lists]),
);
