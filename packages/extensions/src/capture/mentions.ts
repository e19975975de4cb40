// What a text may refer to. These only guess at paths; the files that exist decide.

/** A word that may be a path, with all up to its last variable taken off. */
export interface Mention {
  path: string;
  /** `run` as a program, or `shown` to the model. Otherwise it counts only if it is code. */
  use?: 'run' | 'shown';
}

const runsNext =
  /^(?:\.|source|exec|(?:ba|z|da|k)?sh|node|deno|bun|tsx|python[\d.]*|ruby|perl|php|pwsh|-File|--require|--import)$/;
const showsNext = /^(?:cat|head|tail)$/;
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
  const programs = [...command.matchAll(/\b(?:node|bun|tsx)\s+["']?([^\s"';&|]+)/g)].flatMap(
    ([, path = '']) => javaScriptFiles(withoutVariables(path)),
  );
  return [...wordsOf(command), ...[...modules, ...tasks, ...programs].map((path) => ({ path }))];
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
  const named = wordsOf(code).filter(({ path }) => /^\/|\w[./]\w|^\.\.?\//.test(path));
  return [
    ...[...new Set(folders)].map((path) => ({ path })),
    ...named.map(({ path, use }) => ({ path, use: use === 'run' ? use : undefined })),
    ...modules.map((path) => ({ path })),
  ];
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

function wordsOf(text: string): Mention[] {
  const marked = text.replace(variable, '\0');
  const words = marked.replace(/["']/g, '').match(/(?:\\ |[^\s;&|()<>`=,[\]{}])+|[<>]/g) ?? [];
  const bare = words.map((word, index): Mention => {
    const before = words[index - 1] === '<' ? (words[index - 2] ?? '') : (words[index - 1] ?? '');
    const use =
      runsNext.test(before) || (index === 0 && word.includes('/'))
        ? 'run'
        : showsNext.test(before)
          ? 'shown'
          : undefined;
    return { path: before === '>' ? '' : word.replaceAll('\\ ', ' '), use };
  });
  const quoted = [...marked.matchAll(/"([^"\n]{1,300})"|'([^'\n]{1,300})'/g)].map(
    ([, double, single]) => ({ path: double ?? single ?? '' }),
  );
  const all = [...bare, ...quoted].map((mention) => ({
    ...mention,
    path: withoutVariables(mention.path),
  }));
  return [...new Map(all.map((one) => [JSON.stringify(one), one])).values()].filter(
    ({ path }) => path !== '' && path.length < 1000,
  );
}

function withoutVariables(word: string): string {
  const marked = word.replace(variable, '\0').replace(/\\+/g, '/');
  return marked.slice(marked.lastIndexOf('\0') + 1);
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
