import type { Hint, ToolLabel } from '@mcpward/model';
import type { Parameter, Profile } from './profile';

/** One reason to give a tool a label. It gives the evidence, if the tool shows it. */
export type Sign = (tool: Profile) => Clue | undefined;

type Clue = Omit<ToolLabel, 'name'>;

const longestQuote = 160;

/** A pattern for whole words, in any case. */
export function phrase(source: string): RegExp {
  return new RegExp(`(?<![a-z])(?:${source})(?![a-z])`, 'i');
}

export function inName(pattern: RegExp): Sign {
  return ({ words }) =>
    pattern.test(words) ? { source: 'name', evidence: 'its name' } : undefined;
}

export function inOpening(pattern: RegExp): Sign {
  return ({ opening }) => quoteIf(pattern, opening);
}

export function inAnySentence(pattern: RegExp): Sign {
  return ({ sentences }) => sentences.map((one) => quoteIf(pattern, one)).find(Boolean);
}

export function inParameter(fits: (parameter: Parameter, tool: Profile) => boolean): Sign {
  return (tool) => {
    const found = tool.parameters.find((one) => one.isFreeText && fits(one, tool));
    return found && { source: 'parameter', evidence: `its parameter "${found.name}"` };
  };
}

/** Only a hint that is spelt out counts: by the defaults, every silent tool destroys and reaches out. */
export function inHint(hint: Hint): Sign {
  return ({ hints }) =>
    hints[hint] === true ? { source: 'hint', evidence: `${hint}: true` } : undefined;
}

/** The first of these signs that the tool shows. */
export function anyOf(signs: readonly Sign[]): Sign {
  return (tool) => {
    for (const sign of signs) {
      const clue = sign(tool);
      if (clue) return clue;
    }
    return undefined;
  };
}

export function onlyIf(holds: (tool: Profile) => boolean, ...signs: Sign[]): Sign {
  const sign = anyOf(signs);
  return (tool) => (holds(tool) ? sign(tool) : undefined);
}

/** For a sign that a tool would also show by only telling of such things. */
export function unlessLookup(sign: Sign): Sign {
  return (tool) => (tool.isLookup ? undefined : sign(tool));
}

const denial = /(?:\b(?:not|never|no|without|cannot)|n't) (?:\w+ ){0,2}$/i;

function quoteIf(pattern: RegExp, sentence: string): Clue | undefined {
  const match = pattern.exec(sentence);
  if (!match || denial.test(sentence.slice(0, match.index))) return undefined;
  if (sentence.length <= longestQuote) return { source: 'text', evidence: `"${sentence}"` };
  const start = sentence.lastIndexOf(' ', match.index - longestQuote / 4) + 1;
  const [words] = sentence.slice(start, start + longestQuote).split(/ \S*$/);
  return { source: 'text', evidence: `"${start > 0 ? '…' : ''}${words ?? ''}…"` };
}
