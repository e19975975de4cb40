import { parseArgs } from 'node:util';
import { programName } from '@mcpward/artifact';

/** What a call of `mcpward guard` says about its server. With only a name, it has no command or URL. */
export interface GuardCall {
  /** All the words before the server's command. */
  words: string[];
  /** Those that start mcpward. */
  launcher: string[];
  observes: boolean;
  command: string[];
  env: [name: string, value: string][];
  url?: string;
  headers: [name: string, value: string][];
  dir?: string;
  /** The client config that holds the call, if `wrap` wrote it. */
  from?: string;
  /** The keys that `wrap` replaced, each with its value if `unwrap` needs that. */
  was: Map<string, string>;
}

/** `undefined` unless the words run the guard, however mcpward itself is started. */
export function parseGuardCall(words: readonly string[]): GuardCall | undefined {
  const start = words.findIndex(isMcpward);
  const guard = start < 0 ? -1 : words.indexOf('guard', start);
  if (guard < 0) return undefined;
  const end = words.includes('--', guard) ? words.indexOf('--', guard) : words.length;

  const single = { type: 'string' } as const;
  const repeated = { type: 'string', multiple: true } as const;
  const { values } = parseArgs({
    args: words.slice(guard + 1, end),
    options: {
      url: single,
      dir: single,
      from: single,
      was: single,
      header: repeated,
      env: repeated,
    },
    strict: false,
  });
  return {
    words: words.slice(0, end),
    launcher: words.slice(0, start + 1),
    observes: values.observe === true,
    command: words.slice(end + 1),
    env: pairs(values.env, /^([^=]+)=(.*)$/s),
    ...(typeof values.url === 'string' && { url: values.url }),
    headers: pairs(values.header, /^([^:]+):\s*(.*)$/s),
    ...(typeof values.dir === 'string' && { dir: values.dir }),
    ...(typeof values.from === 'string' && { from: values.from }),
    was: new Map(pairs(String(values.was ?? '').split(','), /^([^=]+)=?(.*)$/s)),
  };
}

function isMcpward(word: string): boolean {
  return /^mcpward(?:\.js|@.*)?$/.test(programName(word)) || /^@mcpward\/cli(?:@|$)/.test(word);
}

function pairs(values: readonly unknown[] = [], form: RegExp): [string, string][] {
  return values.flatMap((text): [string, string][] => {
    const [, name, value = ''] = form.exec(String(text)) ?? [];
    return name === undefined ? [] : [[name, value]];
  });
}
