import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { compareText, groupBy, McpwardError } from '@mcpward/model';
import { idOfPackage, type PinnedPackage } from '@mcpward/model/internal';
import { cacheFolder } from '../cache/folder';
import { inScratch, isStored, stored } from '../cache/store';
import {
  findProgram,
  firstOnPath,
  kindOf,
  oneOf,
  type Command,
  type ParsedArguments,
} from '../command';
import { digestText } from '../digest';
import { realPath } from '../real-path';
import type { Obtained, ObtainRequest } from '../reference';
import { runTool } from '../run-tool';
import { normalizeName, wheelOf } from './names';

export interface UvCall {
  uv: string;
  command: Command;
  name: string;
  requirement: string;
  options: ParsedArguments['options'];
  executable: string;
  /** How many of the command's last words are the server's own arguments. */
  kept: number;
}

const binFolder = process.platform === 'win32' ? 'Scripts' : 'bin';

const isAboutPython = oneOf('-p --python --python-preference --managed-python --no-managed-python');
const isAboutIndexes = oneOf(`
  --index --default-index -i --index-url --extra-index-url -f --find-links --no-index --index-strategy
  --keyring-provider --exclude-newer --allow-insecure-host --native-tls --system-certs --offline
  --cache-dir --no-cache -n --config-file --no-config --torch-backend`);
const isAboutVersions = oneOf(`
  -c --constraints --constraint --overrides --resolution --prerelease --fork-strategy
  --exclude-newer-package --refresh --refresh-package`);

/** Installs what uvx would into the store, from wheels alone, so that no package's code runs. */
export async function obtainPython(call: UvCall, request: ObtainRequest): Promise<Obtained> {
  const { command, name, executable, kept } = call;
  const { pinned, locked, showActivity } = request;
  const cache = cacheFolder(command.env);
  const recipeOf = (packages: readonly PinnedPackage[]): unknown => [
    packages.map((each) => [idOfPackage(each), each.integrity]),
    [call.requirement, call.options, command.env.UV_PYTHON],
  ];
  const lock = locked && pinned?.name === name ? pinned.packages : undefined;
  const isAtHand = lock !== undefined && isStored(cache, recipeOf(lock));
  showActivity?.('resolving');
  const requirements = isAtHand ? undefined : await compile(call, request, lock);
  const packages = requirements === undefined ? (lock ?? []) : packagesIn(requirements);

  const { folder, index, restored } = await stored(cache, recipeOf(packages), async (into) => {
    showActivity?.('installing');
    const listed = requirements ?? (await compile(call, request, lock));
    if (JSON.stringify(recipeOf(packagesIn(listed))) !== JSON.stringify(recipeOf(packages))) {
      throw new McpwardError(`The index no longer has the pinned files for ${name}.`, {
        remedy: 'Review them with `mcpward diff`.',
      });
    }
    await install(call, request, into, listed);
  });
  index.save();

  const { version } = packages.findLast((each) => each.name === name) ?? {};
  const bins = join(folder, 'venv', binFolder);
  return {
    artifact: { kind: 'pypi', name, ...(version && { version }), packages },
    restored,
    ready: () => {
      const program = findProgram(join(bins, executable), command);
      if (program === undefined) {
        throw new McpwardError(`${name} has no command ${executable}.`, {
          remedy: `Name its command, as in \`uvx --from ${name} COMMAND\`.`,
        });
      }
      return Promise.resolve({
        line: command.splice(0, command.args.length + 1 - kept, [program]),
        // Bytecode that the server wrote would be code that nobody had pinned.
        env: {
          ...variablesFor(call),
          ...firstOnPath(bins, command.env),
          PYTHONDONTWRITEBYTECODE: '1',
        },
        folders: [folder, join(realPath(join(bins, 'python')), '..', '..')],
      });
    },
  };
}

/** Those of each `--env-file`. As with uvx, a later file wins, and the environment wins over all. */
function variablesFor({ options, command: { cwd, env } }: UvCall): Record<string, string> {
  const variables = options.flatMap(([name, file = '']) => {
    if (name !== '--env-file') return [];
    if (kindOf(resolve(cwd, file)) !== 'file') {
      throw new McpwardError(`The --env-file ${file} was not found.`, {
        remedy: "Correct its path, which is taken from the server's folder.",
      });
    }
    const text = new TextDecoder().decode(readFileSync(resolve(cwd, file)));
    return Object.entries(parseEnv(text) as Record<string, string>);
  });
  return Object.fromEntries(variables.filter(([name]) => env[name] === undefined));
}

/** The requirements for every platform, with their hashes. */
function compile(
  call: UvCall,
  request: ObtainRequest,
  lock?: readonly PinnedPackage[],
): Promise<string> {
  const valuesOf = (...names: string[]): string[] =>
    call.options.flatMap(([name, value]) => (names.includes(name) ? (value ?? []) : []));
  // A name with several versions has each for other versions of Python.
  const locked = [...groupBy(lock ?? [], ({ name }) => name)].flatMap(([name, [only, other]]) =>
    !other && name !== call.name ? `${name}==${only.version}` : [],
  );
  const own = lock?.find(({ name }) => name === call.name);
  if (own && !/==|\.whl$/.test(call.requirement)) locked.push(`${own.name}==${own.version}`);

  return inScratch(cacheFolder(call.command.env), async (folder) => {
    const constraints = join(folder, 'constraints.txt');
    writeFileSync(
      constraints,
      locked.filter((line) => /^[\w.-]+==[\w.+!-]+$/.test(line)).join('\n'),
    );
    const wanted = valuesOf('-w', '--with').flatMap((list) =>
      list.split(/,(?=\s*[a-z])(?![^[]*\])/i),
    );
    return runUv(call, request, folder, {
      args: [
        ...[
          'pip',
          'compile',
          '-',
          ...valuesOf('--with-requirements'),
          ...(locked.length > 0 ? ['-c', constraints] : []),
        ],
        ...['--universal', '--generate-hashes', '--no-build', '--no-header', '--no-annotate'],
      ],
      passes: [isAboutPython, isAboutIndexes, isAboutVersions],
      input: [call.requirement, ...wanted].join('\n'),
    });
  });
}

async function install(
  call: UvCall,
  request: ObtainRequest,
  folder: string,
  requirements: string,
): Promise<void> {
  const venv = join(folder, 'venv');
  await runUv(call, request, folder, {
    args: ['venv', '--no-project', venv],
    passes: [isAboutPython],
  });
  const python = realPath(join(venv, binFolder, 'python'));
  await runUv(call, request, folder, {
    args: [
      ...['pip', 'sync', '-', '--python', venv, '--require-hashes', '--no-build'],
      // A link into uv's cache would share any edit with it.
      '--link-mode=copy',
      // uv would compile with the new environment's Python, which runs each `.pth` file as it starts.
      '--no-compile-bytecode',
    ],
    passes: [isAboutIndexes],
    input: requirements,
  });
  const { env } = call.command;
  const { signal } = request;
  const line = { command: python, args: ['-I', '-S', '-m', 'compileall', '-qq', venv] };
  const failure = { message: 'Python could not compile a file.', remedy: 'It is left as source.' };
  // Bytecode only makes the start quicker.
  await runTool(line, { env, signal, failure }).catch(() => signal?.throwIfAborted());
}

async function runUv(
  { uv, command, name, options }: UvCall,
  { signal }: ObtainRequest,
  folder: string,
  run: { args: string[]; passes: ((option: string) => boolean)[]; input?: string },
): Promise<string> {
  const passed = options.filter(([option]) => run.passes.some((test) => test(option)));
  const { cwd } = command;
  // uv refuses that variable beside the flag that overrides it.
  const env = { ...command.env, UV_COMPILE_BYTECODE: undefined };
  // Like uvx, it is not to read the settings of the project that it runs in.
  const args = [...run.args, '--project', folder, '--color=never', ...passed.flat().map(String)];
  const failure = {
    message: `uv could not install ${name} from wheels.`,
    remedy:
      "Check the name and version, and uv's settings. If a package has no wheel, use `uv run --locked`, and `pin` uv.lock.",
  };
  return (await runTool({ command: uv, args, cwd }, { env, signal, failure, input: run.input }))
    .stdout;
}

/** A package may have a hundred wheels, so one digest stands for the list of their hashes. */
function packagesIn(requirements: string): PinnedPackage[] {
  const lines = requirements.replace(/\\\r?\n/g, ' ').split(/\r?\n/);
  return lines
    .filter((line) => /^[^\s#-]/.test(line))
    .map((line) => {
      const wheel = /\S+\.whl\b/.exec(line)?.[0];
      const [, name = '', version = ''] = /^([\w.-]+)(?:\[.*?\])?==([^\s;]+)/.exec(line) ?? [];
      const hashes = line.match(/(?<=--hash=)\S+/g) ?? [];
      if (hashes.length === 0) {
        throw new McpwardError(`The index gives no hash for ${name || 'a requirement'}.`, {
          remedy: 'Use an index that has hashes, or use `uv run --locked`, and `pin` uv.lock.',
        });
      }
      return {
        name: normalizeName(name),
        version,
        ...(wheel && wheelOf(wheel)),
        integrity: digestText(hashes.sort(compareText).join()),
      };
    })
    .sort((a, b) => compareText(idOfPackage(a), idOfPackage(b)));
}
