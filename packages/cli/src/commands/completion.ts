import { McpwardError } from '@mcpward/model';
import type { Command } from 'commander';
import { candidatesFor } from '../completion/candidates';
import { scripts } from '../completion/scripts';

/** Prints a shell's script, or for the words that the script passes, a candidate and its help on each line. */
export async function completion(
  shell: string,
  words: readonly string[],
  program: Command,
): Promise<number> {
  const script = scripts.get(shell);
  if (script === undefined) {
    throw new McpwardError(`There is no completion for "${shell}".`, {
      remedy: `Choose from ${[...scripts.keys()].join(', ')}.`,
    });
  }
  if (words.length === 0) {
    process.stdout.write(script);
    return 0;
  }
  const candidates = await candidatesFor(program, shell === 'bash' ? withoutEquals(words) : words);
  process.stdout.write(
    candidates.map(({ word, help }) => `${help ? `${word}\t${help}` : word}\n`).join(''),
  );
  return 0;
}

/** Bash makes `=` a word of its own, and completes only what follows it. */
function withoutEquals(words: readonly string[]): string[] {
  return [...words.filter((word) => word !== '='), ...(words.at(-1) === '=' ? [''] : [])];
}
