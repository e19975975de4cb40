import { isCodeName } from './read-file';

// What a text may refer to. These only guess at paths; the files that exist decide.

/** A word that may be a path, with all up to its last variable taken off. */
export interface Mention {
  path: string;
  /** `run` as a program, or `shown` to the model. Otherwise it counts only if it is code. */
  use?: 'run' | 'shown';
  /** It starts at the variable for the plugin's folder. */
  isInPlugin?: boolean;
}

const runsNext =
  /^(?:\.|source|exec|(?:ba|z|da|k)?sh|node|deno|bun|tsx|python[\d.]*|ruby|perl|php|pwsh|-File|--require|--import)$/;
const showsNext = /^(?:cat|head|tail)$/;
const evaluates =
  /\beval\b|\bexec\(|\bFunction\(|\| *(?:(?:ba|z)?sh|python3?|node)\b(?! +-[ce]| +\w)|sh -c/;
const variable = /\$\{[^{}\n]{1,100}\}|\$(?:env:)?\w+|%~?\w+%?|(?<![\w/])~(?=[/\\])/gi;
const taskFiles: readonly [RegExp, readonly string[]][] = [
  [/\bmake\b/, ['GNUmakefile', 'Makefile']],
  [/\bjust\b/, ['justfile', 'Justfile']],
];

/** In a line for a shell. */
export function mentionedInCommand(command: string): Mention[] {
  const modules = [...command.matchAll(/\s-m\s+([\w.]+)/g)].flatMap(([, name = '']) =>
    pythonFiles(name),
  );
  const tasks = taskFiles.flatMap(([runner, files]) => (runner.test(command) ? files : []));
  const programs = [
    ...withMarks(command).matchAll(/\b(?:node|bun|tsx)\s+["']?([^\s"';&|]+)/g),
  ].flatMap(([, word = '']) => {
    const program = afterVariables(word);
    // A folder is started by its `main`.
    const manifest: Mention = { ...program, path: `${program.path}/package.json`, use: 'run' };
    return [...javaScriptFiles(program.path).map((path) => ({ ...program, path })), manifest];
  });
  const words = wordsOf(command, true);
  const packages = /\bpython/.test(command) ? words.filter(({ use }) => use === 'run') : [];
  return [
    ...words,
    ...packages.map((folder) => ({ ...folder, path: `${folder.path}/__main__.py` })),
    ...programs,
    ...[...withMarks(command).matchAll(/\bgo run +["']?([^\s"';&|]+)/g)].map(
      ([, folder = '']): Mention => ({ ...afterVariables(`${folder}/*.go`), use: 'run' }),
    ),
    ...[...modules, ...tasks].map((path) => ({ path })),
  ];
}

/** In a script of any language: the paths that it names, and the modules that it imports. */
export function mentionedInScript(source: string): Mention[] {
  const code = source.replace(/^[ \t]*(?:#|\/\/).*/gm, '');
  const python = [
    ...code.matchAll(/^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(?:\(([^()]*)\)|(.*))/gm),
  ].flatMap(([, from, listed, inLine]) => {
    const names = (listed ?? inLine ?? '')
      .split(',')
      .flatMap((name) => /^\s*([\w.]+)/.exec(name)?.[1] ?? []);
    if (from === undefined) return names;
    return [from, ...names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`))];
  });
  const javaScript = [
    ...code.matchAll(/(?:from|import|require\w*)[ (]{0,3}["'`](\.{1,2}\/[^"'`\n]{1,200})["'`]/g),
  ];
  const modules = [
    ...python.flatMap(pythonFiles),
    ...javaScript.flatMap(([, path = '']) => javaScriptFiles(path)),
  ];
  // A folder in a call such as `join(here, 'lib', 'x.js')`, or after `cd`.
  const folders = [...code.matchAll(/["']([\w.-]{1,50})["'] ?[,/] ?["']|\bcd +([\w./-]+)/g)].map(
    ([, joined, entered]) => joined ?? entered ?? '',
  );
  const searched = (code.match(/^.*\bsys\.path\b.*/gm) ?? []).flatMap((line) =>
    [...line.matchAll(/["']([\w./-]{1,100})["']/g)].map(([, path = '']) => path),
  );
  const named = wordsOf(code, false).filter(({ path }) => /^\/|\w[./]\w|^\.\.?\//.test(path));
  return [
    ...[...new Set([...folders, ...searched])].map((path) => ({ path })),
    ...named,
    ...modules.map((path): Mention =>
      /(?<!package)\.json$/.test(path) ? { path, use: 'run' } : { path },
    ),
  ];
}

/** The programs in the folders that settings put on the PATH. */
export function mentionedInPath(searchPath: string): Mention[] {
  return withMarks(searchPath)
    .split(/[:;]/)
    .filter((folder) => /\w/.test(folder))
    .map((folder) => ({ ...afterVariables(`${folder}/*`), use: 'run' }));
}

/** The scripts that a command names by a path from the root or from the user's home. */
export function rootedIn(command: string): string[] {
  const paths =
    command
      .replace(/\$\{?HOME\b\}?/g, '~')
      .replace(/["']/g, '')
      .match(/(?<!\S)~?\/[\w./-]+/g) ?? [];
  return paths.filter(isCodeName);
}

/** The scripts of a `package.json` that a command may start. */
export function packageScriptsIn(command: string): string[] {
  const calls = command.matchAll(
    /\b(?:npm|pnpm|yarn|bun)((?: +-[\w=-]+| +run(?:-script)?(?= )){0,5}) +([\w:.-]+)/g,
  );
  return [...calls].flatMap(([, , name = '']) => [`pre${name}`, name, `post${name}`]);
}

/** The `@path` imports of an instruction file. Code is not searched for them. */
export function importsIn(text: string): string[] {
  const prose = text.replace(/^ {0,3}(```|~~~)[^]*?^ {0,3}\1|`[^`\n]+`/gm, ' ');
  return [...prose.matchAll(/(?<![^\s(*_])@((?:\\ |\S){1,500})/g)].flatMap(([, written = '']) => {
    const path = written.replaceAll('\\ ', ' ').replace(/#.*/, '');
    return [...new Set([path, path.replace(/[.,;:!?)*_]+$/, '')])];
  });
}

/** Marks that take the place of variables. */
const [unknownFolder, pluginFolder] = ['\u{E000}', '\u{E001}'];

function wordsOf(text: string, isCommand: boolean): Mention[] {
  const marked = withMarks(text);
  const words = marked.replace(/["']/g, '').match(/(?:\\ |[^\s;&|()<>`=,[\]{}])+|[<>;&|\n]/g) ?? [];
  const mentions = new Map<string, Mention>();
  const add = (word: string, use?: Mention['use']): void => {
    const key = `${use ?? ''} ${word}`;
    if (word.length < 1000 && !mentions.has(key))
      mentions.set(key, { ...afterVariables(word), use });
  };
  let before = ';';
  for (const word of words) {
    const isProgram = isCommand && /^[;&|\n]$/.test(before) && word.includes('/');
    const isShown = isCommand && showsNext.test(before);
    const use = isProgram || runsNext.test(before) ? 'run' : isShown ? 'shown' : undefined;
    if (before !== '>') add(word.replaceAll('\\ ', ' '), use);
    // An interpreter's script comes after its options.
    const isOption = /^-(?![cm]$)/.test(word) && runsNext.test(before);
    if (word !== '<' && !isOption) before = word;
  }
  for (const word of [...evaluatedIn(marked), ...loopedOverIn(marked)]) add(word, 'run');
  // A path with a space in it.
  for (const [, double, single] of marked.matchAll(/"([^"\n]{1,300})"|'([^'\n]{1,300})'/g))
    add(double ?? single ?? '');
  return [...mentions.values()].filter(
    ({ path, use }) => path !== '' && (use !== undefined || mayBeCode(path)),
  );
}

/** Files of any name that are read on a line which evaluates text. */
function evaluatedIn(text: string): string[] {
  const lines = text.split('\n').filter((line) => line.length < 1000 && evaluates.test(line));
  return lines.flatMap((line) =>
    [...line.matchAll(/(?:\bcat +|< *|\b(?:open|Path|readFileSync)\()["']?([^\s"'()|;,]+)/g)].map(
      ([, word = '']) => word,
    ),
  );
}

/** Patterns for the files of a folder whose every script is run. */
function loopedOverIn(text: string): string[] {
  const loops = text
    .replace(/["']/g, '')
    .matchAll(
      /\bfor +\w+ +in +([^\s;*]{1,300}\/[\w-]*\*[\w.-]*)|\brun-parts +(?:-\S+ +){0,5}([^\s;&|]+)/g,
    );
  const runsEach =
    /(?:\b(?:(?:ba|z)?sh|source|node|python3?)|(?:^|[;&]|\bdo|\bthen) *\.?) +"?\u{E000}"?(?=[\s;]|$)/mu;
  return [...loops].flatMap(([, pattern, folder]) => {
    if (folder !== undefined) return `${folder}/*`;
    return pattern !== undefined && runsEach.test(text) ? pattern : [];
  });
}

/** Code by its name, or a name that tells nothing, such as a folder's. */
export function mayBeCode(path: string): boolean {
  return isCodeName(path) || !/[^./]\.(?!exe$)[^./]*$/.test(path);
}

function withMarks(text: string): string {
  return text.replace(variable, (name) =>
    /PLUGIN_ROOT|extensionPath/.test(name) ? pluginFolder : unknownFolder,
  );
}

function afterVariables(word: string): Mention {
  const [unknown, plugin] = [word.lastIndexOf(unknownFolder), word.lastIndexOf(pluginFolder)];
  return {
    path: word.slice(Math.max(unknown, plugin) + 1).replace(/\\+/g, '/'),
    isInPlugin: plugin > unknown,
  };
}

function pythonFiles(module: string): string[] {
  const [dots = ''] = /^\.*/.exec(module) ?? [];
  const names = module.slice(dots.length).split('.');
  const start = '../'.repeat(Math.max(0, dots.length - 1));
  const packages = names.map(
    (_, index) => `${start}${names.slice(0, index + 1).join('/')}/__init__.py`,
  );
  return [`${start}${names.join('/')}.py`, `${start}${names.join('/')}/__main__.py`, ...packages];
}

function javaScriptFiles(path: string): string[] {
  const stem = path.replace(/\.[cm]?js$/, '');
  return [
    path,
    ...['.js', '.mjs', '.cjs', '.ts', '.mts', '/index.js', '/index.ts'].map(
      (ending) => stem + ending,
    ),
  ];
}
