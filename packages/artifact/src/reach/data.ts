// What a package's JSON files say: its manifests, and the data that its code names.
import { asObject, isObject, type Sign } from '@mcpward/model/internal';
import { addressesIn } from './addresses';
import { isForTools, isSideFile, leadsOutOfSight } from './file-kinds';
import { Signs } from './signs';

const installEvents = ['preinstall', 'install', 'postinstall'];

export interface ManifestReading {
  signs: Sign[];
  /** The files that it offers to be loaded or run, relative to its folder. */
  entries: string[];
  /** Those that are likely to be for a compiler, and count only if they hold JavaScript. */
  toolEntries: string[];
}

export function readManifest(source: string, file: string): ManifestReading {
  const manifest = asObject(parseJson(source));
  const signs = new Signs(file, source);
  const started = stringsIn([manifest.main, manifest.bin]);
  const offered = stringsIn([manifest.exports, manifest.imports]);
  const entries = [
    ...started.filter((entry) => !entry.endsWith('.d.ts')),
    ...offered.filter(leadsToCode),
  ];
  const toolEntries = [...started, ...offered].filter(isForTools);
  for (const entry of [...started.map((path) => `./${path}`), ...offered]) {
    if (!leadsOutOfSight(file, entry)) continue;
    const start = Math.max(0, source.indexOf(entry.replace(/^\.\//, '')));
    signs.add('load', entry, { start, end: start });
  }
  // npm runs the scripts of a package, and of those that are bundled in it.
  if (/(^|(^|\/)node_modules\/(@[^/]+\/)?[^/]+\/)package\.json$/.test(file)) {
    const scripts = asObject(manifest.scripts);
    for (const event of installEvents) {
      const command = scripts[event];
      if (typeof command !== 'string') continue;
      const start = Math.max(0, source.search(new RegExp(`"${event}"\\s*:`)));
      signs.add('install', `${event}: ${command}`, { start, end: start });
      entries.push(
        ...(command.match(
          /(?<=\bnode\s{1,9}["']?)[\w./-]+|(?<![\w./-])[\w./-]+\.(?:[cm]?js|sh|py)\b/g,
        ) ?? []),
      );
    }
  }
  return { signs: signs.found, entries, toolEntries };
}

/** The addresses that are whole strings of a JSON file. */
export function readData(source: string, file: string): Sign[] {
  const signs = new Signs(file, source);
  for (const { 0: literal, index: start } of source.matchAll(
    /"(?:[^"\\\n]|\\.){4,2000}"|"[^"\n]*"/g,
  )) {
    const text = parseJson(literal);
    if (typeof text !== 'string' || text.includes(' ')) continue;
    for (const { kind, detail } of addressesIn(text))
      signs.add(kind, detail, { start, end: start });
  }
  return signs.found;
}

/** TypeScript is exported only for tools, and a pattern such as `./*` does not single out a test. */
function leadsToCode(entry: string): boolean {
  return entry.includes('*') ? isSideFile(entry) : !isForTools(entry);
}

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    // Neither npm nor Node can use it then.
    return undefined;
  }
}

function stringsIn(values: unknown[]): string[] {
  const strings: string[] = [];
  for (const value of values) {
    if (typeof value === 'string') strings.push(value);
    else if (isObject(value) || Array.isArray(value)) {
      for (const child of Object.values(value)) values.push(child);
    }
  }
  return strings;
}
