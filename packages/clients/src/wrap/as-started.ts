import { splitWords } from '@mcpward/artifact';
import type { LaunchSettings } from '../launch-settings';
import { escapeVariables, expandKnown, valuesIn } from '@mcpward/secrets/variables';
import { headerVariable, urlVariable } from './form';

/** What a client handed the guard, with its placeholders filled in. */
interface Handed {
  command?: readonly string[];
  url?: string;
  env: NodeJS.ProcessEnv;
}

interface Described {
  settings: LaunchSettings;
  variables: Record<string, string>;
}

/**
 * An entry as its client started it. Only the client knows the answer to a prompt, and it passes on few
 * variables, so their values are read off what it filled in. The guard then masks them as `baseline` did.
 * Where the two do not fit, the client is right: the user approved its words, and the file may be newer.
 */
export function asStarted({ settings, variables }: Described, handed: Handed): Described {
  const { env } = handed;
  const pairs = pairsOf(settings, handed);
  const bound = { ...variables };
  const fits = (written: string, actual: string): boolean =>
    expandKnown(written, { ...env, ...bound }) === actual;
  for (const [written, actual] of pairs)
    if (!fits(written, actual)) Object.assign(bound, valuesIn(actual, written));

  const fit = (written: string | undefined, actual: string): string =>
    written !== undefined && fits(written, actual) ? written : escapeVariables(actual);
  const fitEach = (
    map: Record<string, string> = {},
    variableOf = (name: string) => name,
  ): Record<string, string> =>
    Object.fromEntries(
      Object.entries(map).map(([name, written]) => {
        const actual = env[variableOf(name)];
        return [name, actual === undefined ? written : fit(written, actual)];
      }),
    );

  const [written, words] = wordsOf(settings, handed);
  const [first, ...args] = words.map((word, index) => fit(written[index], word));
  const started =
    settings.url === undefined
      ? { ...(first !== undefined && { command: first, args }), env: fitEach(settings.env) }
      : { url: first ?? settings.url, headers: fitEach(settings.headers, headerVariable) };
  return { settings: { ...settings, ...started }, variables: bound };
}

/** Each text as it is written, beside what the client made of it. */
function pairsOf(settings: LaunchSettings, handed: Handed): (readonly [string, string])[] {
  const [written, words] = wordsOf(settings, handed);
  const { env = {}, headers = {} } = settings;
  const pairs = [
    ...written.map((word, index) => [word, words[index]] as const),
    ...Object.entries(env).map(([name, text]) => [text, handed.env[name]] as const),
    ...Object.entries(headers).map(
      ([name, text]) => [text, handed.env[headerVariable(name)]] as const,
    ),
  ];
  return pairs.flatMap(([text, actual]) => (actual === undefined ? [] : [[text, actual] as const]));
}

/** The command line or the URL, as written and as handed over. */
function wordsOf(
  { command = '', args = [], url }: LaunchSettings,
  handed: Handed,
): [string[], string[]] {
  if (url !== undefined) return [[url], [handed.url ?? handed.env[urlVariable] ?? []].flat()];
  const [program, ...rest] = handed.command ?? [];
  if (program === undefined) return [[], []];
  // A `command` may hold a program with its arguments.
  const programWords = rest.length < args.length ? splitWords(program) : [program];
  return [
    [command, ...args],
    [...programWords, ...rest],
  ];
}
