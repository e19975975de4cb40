import { asObject, type JsonObject } from '@mcpward/model';

const text = String.raw`"(?:[^"\\\n]|\\.)*"`;
const token = new RegExp(String.raw`${text}|#.*|\w+|\S`, 'g');

/**
 * Codex's `.rules` as lists of rules by decision. The file is a program, so anything but calls of
 * `prefix_rule` with plain values gives nothing.
 */
export function readPrefixRules(source: string): Record<string, string[]> | undefined {
  const lists = new Map<string, string[]>(
    ['allow', 'prompt', 'forbidden'].map((name) => [name, []]),
  );
  const calls = callsIn(source);
  if (!calls) return undefined;
  for (const { pattern, decision = 'allow' } of calls) {
    const list = typeof decision === 'string' ? lists.get(decision) : undefined;
    const commands = Array.isArray(pattern) ? commandsOf(pattern) : undefined;
    if (!list || !commands) return undefined;
    list.push(...commands.map((command) => `Shell(${command})`));
  }
  return Object.fromEntries(lists);
}

/** Keyword arguments of strings and lists are JSON but for their punctuation. */
function callsIn(source: string): JsonObject[] | undefined {
  const punctuation = new Map([
    ['prefix_rule', ''],
    ['(', '{'],
    [')', '},'],
    ['=', ':'],
  ]);
  const tokens = (source.match(token) ?? []).filter((one) => !one.startsWith('#'));
  const json = tokens.map((one, index) => {
    if (one === ',' && /^[)\]]$/.test(tokens[index + 1] ?? '')) return '';
    return (
      punctuation.get(one) ?? (/^\w/.test(one) && tokens[index + 1] === '=' ? `"${one}"` : one)
    );
  });
  try {
    return (JSON.parse(`[${json.join('').replace(/,$/, '')}]`) as unknown[]).map(asObject);
  } catch {
    return undefined;
  }
}

/** Each place of a pattern is a word, or a list of words to choose from. */
function commandsOf(pattern: readonly unknown[]): string[] | undefined {
  let commands = [''];
  for (const place of pattern) {
    const words = [place].flat();
    const arePlain = words.every((word) => typeof word === 'string' && /^[^\s*]+$/.test(word));
    if (!arePlain || commands.length * words.length > 1000) return undefined;
    commands = commands.flatMap((start) => words.map((word) => `${start} ${String(word)}`.trim()));
  }
  return commands;
}
