import { fileURLToPath } from 'node:url';
import { readYamlFile } from '@mcpward/files/yaml';
import { McpwardError } from '@mcpward/model';
import type { Secrets } from '@mcpward/secrets';
import { createExpander } from '@mcpward/secrets/variables';
import { checkFormat } from './plan';
import { filesMatching, suitesIn } from './read-suites';
import type { LocatedSuite, Suite } from './suite';

/** A suite, or the path, glob or URL of files that hold some. */
export type SuiteSource = Suite | string | URL;

/** Reads suite files as the CLI does. The values of their variables are added to `secrets`. */
export async function loadSuites(
  sources: readonly SuiteSource[],
  root: string,
  secrets: Secrets,
): Promise<LocatedSuite[]> {
  const suites: LocatedSuite[] = [];
  for (const source of sources) {
    if (typeof source !== 'string' && !(source instanceof URL)) suites.push(source);
    else
      for (const file of await filesOf(source, root))
        suites.push(...(await readFile(file, secrets)));
  }
  return suites;
}

async function filesOf(source: string | URL, root: string): Promise<string[]> {
  const pattern = source instanceof URL ? fileURLToPath(source) : source;
  const files = await filesMatching(pattern, root);
  if (files.length > 0) return files.sort();
  throw new McpwardError(`No suite file matches "${pattern}" in ${root}.`);
}

async function readFile(file: string, secrets: Secrets): Promise<LocatedSuite[]> {
  try {
    const source = await readYamlFile(file);
    const suites = suitesIn(source, (listed) => {
      if (!Array.isArray(listed) || listed.includes(null) || listed.length === 0)
        throw new McpwardError('It holds neither a suite nor a list of them.');
      (listed as Suite[]).forEach(checkFormat);
    });
    return createExpander({ env: process.env, secrets, locate: (text) => source.locateText(text) })(
      suites,
    );
  } catch (cause) {
    if (!(cause instanceof McpwardError)) throw cause;
    // A test runner shows only the message.
    const { location = { file }, remedy, message } = cause;
    const place = [file, location.line].filter(Boolean).join(':');
    throw new McpwardError(`${place}: ${message}`, { location, remedy, cause });
  }
}
