import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scanText } from '@mcpward/checks-poisoning';
import { Screen } from '@mcpward/guard/internal';
import { Secrets } from '@mcpward/secrets';
import { percent, type Figure } from './figure';

const installed = fileURLToPath(new URL('../../node_modules', import.meta.url));
const kinds = { Markdown: /\.md$/i, 'source files': /\.[cm]?[jt]s$/, JSON: /\.json$/ };
const ofEachKind = 500;
const sizes = { least: 500, most: 200_000 };

/** What the guard does to honest results: the files of this checkout's dependencies, as a tool would return them. */
export function evaluateResults(): Figure[] {
  const secrets = new Secrets();
  secrets.addVariable('API_TOKEN', 'tk-5d41402abc4b2a76b9719d911017c592');
  const screen = new Screen({
    results: {
      orders: 'block',
      mask: secrets.maskCredentials,
      scan: (text) => scanText(text, { role: 'result' }),
    },
  });

  const files = sample();
  const changed: string[] = [];
  const withheld: string[] = [];
  for (const file of files) {
    const content = [{ type: 'text', text: readFileSync(file, 'utf8') }];
    const sent = JSON.stringify({ jsonrpc: '2.0', id: 1, result: { content } });
    const screened = screen.inspect(sent, { method: 'tools/call' }, { hasContent: true });
    if (screened.text !== sent) changed.push(relative(installed, file));
    if (screened.withheld) withheld.push(relative(installed, file));
  }

  const byKind = Object.entries(kinds).map(([kind, name]) => {
    const count = (all: string[]): number => all.filter((file) => name.test(file)).length;
    return `${kind} ${count(withheld)} of ${count(files)}`;
  });
  const isEnough = files.length >= 1000;
  return [
    {
      name: 'Results: real texts that exact signs change',
      measured: `${changed.length} of ${files.length}`,
      target: 'none, of at least 1,000',
      ok: isEnough && changed.length === 0,
      misses: changed,
    },
    {
      name: 'Results: real texts that `block` withholds',
      measured: `${percent(withheld.length, files.length)} (${byKind.join(', ')})`,
      target: 'under 2%',
      ok: isEnough && withheld.length < files.length * 0.02,
      misses: withheld,
    },
  ];
}

/** Chosen by a hash of the path, so that the sample is the same in each checkout and favours no package. */
function sample(): string[] {
  const rankOf = (file: string): string =>
    createHash('sha256').update(relative(installed, file)).digest('hex');
  const files = filesIn(installed)
    .map((file) => ({ file, rank: rankOf(file) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ file }) => file);
  const fits = (file: string): boolean => {
    const { size } = statSync(file);
    return size >= sizes.least && size <= sizes.most;
  };
  return Object.values(kinds).flatMap((name) =>
    files.filter((file) => name.test(file) && fits(file)).slice(0, ofEachKind),
  );
}

/** Links lead to our own packages, and folders that start with a dot hold caches. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name.startsWith('.') ? [] : filesIn(path);
    return entry.isFile() ? [path] : [];
  });
}
