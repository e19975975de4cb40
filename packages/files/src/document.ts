import { isObject, McpwardError, messageOf } from '@mcpward/model';
import { membersOf } from './lines';
import { parseJson } from './parse-json';
import { readText } from './read-text';

/** A parsed JSON or TOML file. */
export interface Document {
  file: string;
  at: (path: readonly string[]) => unknown;
  /** Each line on which a path is defined. More than one means that all but the last were lost. */
  linesOf: (path: readonly string[]) => number[];
}

export async function readDocument(file: string): Promise<Document> {
  return parseDocument(await readText(file), file);
}

export async function parseDocument(text: string, file: string): Promise<Document> {
  const read = /\.toml$/i.test(file) ? readToml : readJson;
  const { value, linesOf } = await read(text, file);
  const memberOf = (parent: unknown, key: string): unknown =>
    isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
  return { file, linesOf, at: (path) => path.reduce(memberOf, value) };
}

type Parsed = Pick<Document, 'linesOf'> & { value: unknown };

async function readJson(text: string, file: string): Promise<Parsed> {
  // A setting repeated elsewhere in an editor's file is no reason to refuse its servers.
  const value = await parseJson(text, file, { allowRepeatedKeys: true });
  const lines = new Map<string, number[]>();
  for (const { path, line } of await membersOf(text, 4)) {
    const key = JSON.stringify(path);
    if (!lines.get(key)?.push(line)) lines.set(key, [line]);
  }
  return { value, linesOf: (path) => lines.get(JSON.stringify(path)) ?? [] };
}

export async function readToml(text: string, file: string): Promise<Parsed> {
  const { parse, TomlError } = await import('smol-toml');
  // The parser gives no positions, so a table is found by its header.
  const headers = text.split('\n').map((line) => line.replace(/#.*|[\s"']/g, ''));
  const linesOf = (path: readonly string[]): number[] => {
    const index = headers.indexOf(`[${path.join('.').replace(/\s/g, '')}]`);
    return index < 0 ? [] : [index + 1];
  };
  try {
    return { value: parse(text), linesOf };
  } catch (cause) {
    const [problem = ''] = messageOf(cause).replace('Invalid TOML document: ', '').split('\n');
    throw new McpwardError(`${file} is not valid TOML: ${problem}.`, {
      location: {
        file,
        ...(cause instanceof TomlError && { line: cause.line, column: cause.column }),
      },
      remedy: 'Correct that line.',
      cause,
    });
  }
}
