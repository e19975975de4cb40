import { createInterface } from 'node:readline/promises';
import { inert } from '@mcpward/reporters/internal';

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Asks a person. Piped input is never a yes, so `yes | mcpward` accepts nothing. */
export async function confirm(question: string, byDefault = false): Promise<boolean> {
  return canAsk() ? ((await ask(question, byDefault)) ?? false) : byDefault;
}

/** `undefined` after Ctrl-C or Ctrl-D. */
export async function ask(question: string, byDefault = false): Promise<boolean | undefined> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  try {
    const answer = await prompt.question(`${inert(question)} ${byDefault ? '[Y/n]' : '[y/N]'} `);
    return answer.trim() === '' ? byDefault : /^y(es)?$/i.test(answer.trim());
  } catch {
    return undefined;
  } finally {
    prompt.close();
  }
}
