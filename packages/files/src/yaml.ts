import { readText } from './read-text';
import { McpwardError, messageOf, stringifyJson, type Location } from '@mcpward/model';
import { isExactNumber, parseJson, parseNumber } from '@mcpward/model/internal';
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type Node,
  type YAMLError,
} from 'yaml';

export type Path = readonly (string | number)[];

export async function readYamlFile(file: string): Promise<YamlFile> {
  return new YamlFile(file, await readText(file));
}

/** A parsed YAML file that can say where each value was written. */
export class YamlFile {
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    readonly file: string,
    saved: string,
  ) {
    // YAML counts a lone CR as a line end, and the parser does not.
    const text = saved.replace(/\r\n?/g, '\n');
    this.document = parseDocument(text, {
      lineCounter: this.lines,
      logLevel: 'error',
      merge: true,
      prettyErrors: false,
    });
    // An unknown tag is only a warning to the parser, but would drop the tag's text.
    const [problem] = [...this.document.errors, ...this.document.warnings];
    if (problem) throw this.syntaxError(problem, text);
    keepNumbersExact(this.document);
  }

  value(): unknown {
    try {
      return parseJson(stringifyJson(this.document.toJS()));
    } catch (error) {
      throw new McpwardError(`Its anchors cannot be resolved: ${withoutQuote(messageOf(error))}.`, {
        location: { file: this.file },
        remedy:
          'Define each anchor before its use, and not inside itself. Quote a value that starts with *.',
      });
    }
  }

  /** Where a value was written, or else its nearest ancestor. A member is found at its key. */
  locate(path: Path): Location {
    return this.locationAt(this.find(path).start);
  }

  /** Where a string first holds this text, at or after a line. */
  locateText(text: string, fromLine = 1): Location | undefined {
    const found: Location[] = [];
    visit(this.document, {
      Scalar: (_, { value, range }) => {
        if (range && String(value).includes(text)) found.push(this.locationAt(range[0]));
      },
    });
    return found.find(({ line = 1 }) => line >= fromLine) ?? found[0];
  }

  /** A scalar as it was typed, so that `1.10` is not read as `1.1`. */
  sourceOf(path: Path): string | undefined {
    const { node } = this.find(path);
    return isScalar(node) ? node.source : undefined;
  }

  private find(path: Path): { node: unknown; start: number } {
    let node: unknown = this.document.contents;
    let start = 0;
    for (const key of path) {
      const child = childOf(isAlias(node) ? node.resolve(this.document) : node, key);
      if (!child) return { node: undefined, start };
      node = child.value;
      start = child.place.range?.[0] ?? start;
    }
    return { node, start };
  }

  private locationAt(offset: number): Location {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.file, line, column: col };
  }

  private syntaxError({ message, pos }: YAMLError, text: string): McpwardError {
    const location = this.locationAt(pos[0]);
    const line = text.split('\n')[(location.line ?? 1) - 1] ?? '';
    return new McpwardError(`Not valid YAML: ${withoutQuote(message)}.`, {
      location,
      remedy: remedyFor(line),
    });
  }
}

/** The parser reads each number as a double, so those that this changes are read again from their source. */
function keepNumbersExact(document: Document): void {
  visit(document, {
    Scalar: (place, node) => {
      const literal = typeof node.value === 'number' ? decimalOf(node.source ?? '') : undefined;
      const number = literal === undefined ? undefined : parseNumber(literal);
      if (isExactNumber(number)) node.value = place === 'key' ? String(number) : number;
    },
  });
}

/** A YAML number as a decimal literal, unless it is one such as `.inf`. */
function decimalOf(source: string): string | undefined {
  if (/^0(x[\da-f]+|o[0-7]+)$/i.test(source)) return String(BigInt(source));
  const decimal = source.replace(/^\+/, '').replace(/^(-?)\./, (_, sign: string) => `${sign}0.`);
  return /^-?\d+(\.\d*)?(e[+-]?\d+)?$/i.test(decimal) ? decimal : undefined;
}

/** The parser ends some messages with the text at fault, which may be a password that starts with `!` or `*`. */
function withoutQuote(message: string): string {
  return message.replace(/(?:(?<=[\w)]): |\n).*/s, '');
}

function childOf(
  parent: unknown,
  key: string | number,
): { place: Node; value: unknown } | undefined {
  if (isSeq(parent)) {
    const item = parent.items[Number(key)];
    return isNode(item) ? { place: item, value: item } : undefined;
  }
  if (!isMap(parent)) return undefined;
  const pair = parent.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  return isNode(pair?.key) ? { place: pair.key, value: pair.value } : undefined;
}

function remedyFor(line: string): string {
  if (/^(<{7}|={7}|>{7})/.test(line)) return 'Resolve the merge conflict.';
  if (line.startsWith('```'))
    return 'Remove the ``` lines of the Markdown that it was copied from.';
  if (line.includes('\u00a0')) return 'Replace the no-break space on this line with a plain one.';
  if (/^ *\t/.test(line)) return 'Indent with spaces, not tabs.';
  if (/[[{].*\$\{/.test(line)) return 'Inside [ ] or { }, quote a variable: "${NAME}".';
  return 'Check the indentation, and quote a value that starts with @ or * or holds ": ".';
}
