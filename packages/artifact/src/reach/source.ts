import { parse, type AnyNode, type Program } from 'acorn';
import type { Sign } from '@mcpward/model/internal';
import { Folder, TooIntricate } from './fold';
import { Inspector } from './inspector';
import { markOf, Signs, detailOf } from './signs';
import { sitesOf } from './sites';

export interface SourceReading {
  signs: Sign[];
  /** What it requires or imports. A `*` stands for the computed part of a specifier. */
  loads: string[];
  /** Its strings that look like the path of a file. */
  paths: string[];
  /** Set where a limit, and not the syntax, left it unread. */
  excess?: string;
}

/** A syntax tree takes about 40 times the memory of its source. */
const longestSource = 32 * 2 ** 20;

/** What a JavaScript file reaches. One that cannot be parsed gives a sign of the kind `unread`. */
export function readSource(source: string, file: string): SourceReading {
  const signs = new Signs(file, source);
  const unread = (offset: number, excess?: string): SourceReading => ({
    signs: [
      {
        kind: 'unread',
        detail: detailOf(file),
        file,
        ...signs.place(offset),
        mark: markOf(source, 8),
      },
    ],
    loads: [],
    paths: [],
    ...(excess !== undefined && { excess }),
  });
  if (source.length > longestSource) return unread(0, 'is larger than 32 MiB');
  try {
    const inspector = new Inspector(new Folder(1e6 + 20 * source.length), signs);
    for (const use of sitesOf(parseEither(source, file))) inspector.inspect(use);
    return { signs: signs.found, loads: [...inspector.loads], paths: [...inspector.paths] };
  } catch (error) {
    if (error instanceof TooIntricate) return unread(0);
    if (isStackOverflow(error)) return unread(0, 'is nested too deeply');
    if (error instanceof SyntaxError) return unread(offsetOf(error));
    throw error;
  }
}

/** Node tells a module from a script by trying too, where no extension or manifest says. */
function parseEither(source: string, file: string): Program & AnyNode {
  const as = (sourceType: 'module' | 'commonjs'): Program =>
    parse(source, { ecmaVersion: 'latest', sourceType, checkPrivateFields: false });
  const isLikelyModule = !file.endsWith('.cjs') && /^(import|export)\b/m.test(source);
  try {
    return as(isLikelyModule ? 'module' : 'commonjs');
  } catch (first) {
    try {
      return as(isLikelyModule ? 'commonjs' : 'module');
    } catch (second) {
      throw offsetOf(second) > offsetOf(first) ? second : first;
    }
  }
}

function offsetOf(error: unknown): number {
  return error instanceof SyntaxError && 'pos' in error ? Number(error.pos) : 0;
}

function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack|stack space|stack overflow/i.test(error.message);
}
