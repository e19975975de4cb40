import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { asArray, isObject, McpwardError } from '@mcpward/model';
import type { Suite } from '@mcpward/suites';
import type { LocatedSuite } from '@mcpward/suites/internal';
import { glob } from 'tinyglobby';
import type { Server } from '../servers/server';
import { schemaError } from './schema-error';
import { validateConfig } from './validate.generated.js';
import { readYamlFile, type Path, type YamlFile } from '@mcpward/files/yaml';
import { Secrets } from '@mcpward/secrets';

/** A server's suites, those in other files included, with variables expanded and each case located. */
export async function readSuites({ settings, suitesAt, expand }: Server): Promise<LocatedSuite[]> {
  if (!suitesAt) return [];
  const { source, path } = suitesAt;
  const suites: LocatedSuite[] = [];
  for (const [index, entry] of (settings.suites ?? []).entries()) {
    if (typeof entry === 'string') {
      const files = await filesNamedBy(expand(entry, new Secrets()), source, [...path, index]);
      for (const file of files) suites.push(...suitesIn(await readYamlFile(file)));
    } else {
      suites.push(locate(entry, source, [...path, index]));
    }
  }
  return expand(suites);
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

/** A suite file holds one suite, a list of them, or such a list under `suites`. */
function suitesIn(source: YamlFile): LocatedSuite[] {
  const content = source.value();
  const wrapped = isObject(content) && Object.keys(content).join() === 'suites';
  const listed = wrapped || Array.isArray(content);
  const entries = wrapped ? content.suites : listed ? content : [content];
  const pathOf = (index: number): Path => (wrapped ? ['suites', index] : listed ? [index] : []);
  // A path is a valid entry in a config only: here it would let two files include each other.
  const suites = Array.isArray(entries)
    ? entries.map((entry: unknown) => (isObject(entry) ? entry : null))
    : entries;
  if (!validateConfig({ suites })) {
    throw schemaError(validateConfig.errors ?? [], source, 2 - pathOf(0).length);
  }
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
