import type { Command, Option } from 'commander';
import { formats } from '../report/destinations';
import { scripts } from './scripts';

interface Candidate {
  word: string;
  help?: string;
}

/** What the last of these words may become. With none, it is a file or free text. */
export async function candidatesFor(
  program: Command,
  words: readonly string[],
): Promise<Candidate[]> {
  const [current = '', earlier] = [words.at(-1), words.slice(0, -1)];
  const all = await everyCandidate(program, earlier, current);
  return all.filter(({ word }) => word.startsWith(current));
}

async function everyCandidate(
  program: Command,
  earlier: readonly string[],
  current: string,
): Promise<Candidate[]> {
  // What follows is the server's own command line.
  if (earlier.includes('--')) return [];
  const { command, operands, awaited } = readLine(program, earlier);
  if (awaited) return plain(valuesOf(awaited));

  const help = program.createHelp();
  const flags = [...help.visibleOptions(command), ...(command === program ? [] : program.options)];
  const [, name] = /^(--[^=]+)=/.exec(current) ?? [];
  if (name !== undefined) {
    const flag = flags.find(({ long }) => long === name);
    return plain(flag ? valuesOf(flag).map((value) => `${name}=${value}`) : []);
  }
  if (current.startsWith('-')) {
    return flags.map(({ long, flags: written, description }) => ({
      word: long ?? written,
      help: description,
    }));
  }
  if (operands > 0) return [];
  if (command === program) {
    return program.commands.map((each) => ({ word: each.name(), help: each.description() }));
  }
  if (command.name() === 'completion') return plain([...scripts.keys()]);
  if (command.name() !== 'explain') return [];
  const { catalogue } = await import('../rules/catalogue');
  return catalogue().map(({ id, summary }) => ({ word: id, help: summary }));
}

interface Line {
  command: Command;
  operands: number;
  /** The flag whose value comes next. */
  awaited?: Option;
}

function readLine(program: Command, words: readonly string[]): Line {
  const line: Line = { command: program, operands: 0 };
  for (const word of words) {
    const named = line.command.commands.find((each) => each.name() === word);
    if (line.awaited) line.awaited = undefined;
    else if (word.startsWith('-')) {
      line.awaited = [...line.command.options, ...program.options].find(
        ({ long, short, required }) => required && (word === long || word === short),
      );
    } else if (named) line.command = named;
    else line.operands += 1;
  }
  return line;
}

function valuesOf({ long, argChoices = [] }: Option): readonly string[] {
  // A format may have a file after it, so commander does not know the formats as choices.
  return long === '--reporter' ? formats : argChoices;
}

function plain(words: readonly string[]): Candidate[] {
  return words.map((word) => ({ word }));
}
