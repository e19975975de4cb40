import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { schemaError, type ValidatorError } from '@mcpward/files/internal';
import { readYamlFile, type Path, type YamlFile } from '@mcpward/files/yaml';
import { asArray, isObject, McpwardError } from '@mcpward/model';
import { glob } from 'tinyglobby';
import type { LocatedSuite, Suite } from './suite';

/** A compiled schema of a config, which has a list of suites under `suites`. */
interface Validator {
  (config: { suites: unknown }): boolean;
  errors?: readonly ValidatorError[] | null;
}

/** The suites that are listed at a place in a file, with those of the files that it names, each case located. */
export async function readSuites(
  entries: readonly (string | Suite)[],
  { source, path }: { source: YamlFile; path: Path },
  validate: Validator,
): Promise<LocatedSuite[]> {
  const suites: LocatedSuite[] = [];
  for (const [index, entry] of entries.entries()) {
    if (typeof entry !== 'string') suites.push(locate(entry, source, [...path, index]));
    else {
      for (const file of await filesNamedBy(entry, source, [...path, index])) {
        const own = await readYamlFile(file);
        const check = (listed: unknown, depth: number): void => {
          if (!validate({ suites: listed }))
            throw schemaError(validate.errors ?? [], own, 2 - depth);
        };
        suites.push(...suitesIn(own, check));
      }
    }
  }
  return suites;
}

export async function filesMatching(pattern: string, cwd: string): Promise<string[]> {
  const literal = resolve(cwd, pattern);
  return existsSync(literal) ? [literal] : glob(pattern, { cwd, absolute: true });
}

/** Sorted, since a case may use what one in an earlier file has saved. */
async function filesNamedBy(pattern: string, config: YamlFile, path: Path): Promise<string[]> {
  const files = await filesMatching(pattern, dirname(config.file));
  if (files.length > 0) return files.sort();
  throw new McpwardError(`No suite file matches "${pattern}".`, {
    location: config.locate(path),
    remedy: 'Give a path or a glob, such as suites/*.yaml, relative to this file.',
  });
}

/** A suite file holds one suite, a list of them, or such a list under `suites`. `check` is told how deep each lies. */
export function suitesIn(
  source: YamlFile,
  check: (suites: unknown, depth: number) => void,
): LocatedSuite[] {
  const content = source.value();
  const wrapped = isObject(content) && Object.keys(content).join() === 'suites';
  const listed = wrapped || Array.isArray(content);
  const entries = wrapped ? content.suites : listed ? content : [content];
  const pathOf = (index: number): Path => (wrapped ? ['suites', index] : listed ? [index] : []);
  // A path is a valid entry in a config only: here it would let two files include each other.
  const suites = Array.isArray(entries)
    ? entries.map((entry: unknown) => (isObject(entry) ? entry : null))
    : entries;
  check(suites, pathOf(0).length);
  return asArray(suites).map((suite, index) => locate(suite as Suite, source, pathOf(index)));
}

function locate(suite: Suite, source: YamlFile, path: Path): LocatedSuite {
  return {
    ...suite,
    root: dirname(source.file),
    location: source.locate(path),
    cases: suite.cases.map((testCase, index) => ({
      ...testCase,
      location: source.locate([...path, 'cases', index]),
    })),
  };
}
