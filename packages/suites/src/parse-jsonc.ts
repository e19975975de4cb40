import { parseNumber } from '@mcpward/model/internal';
import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';

export interface JsoncError {
  /** Such as `CommaExpected`. */
  code: string;
  line: number;
  /** Whether the text is sound as far as it goes, and only ends too soon. */
  endsEarly: boolean;
}

/** Reads JSON as people edit it, with comments and trailing commas. */
export function parseJsonc(text: string): { value?: unknown; error?: JsoncError } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return { value: tree && valueOf(tree, text) };
  const { error, offset, length } = first;
  return {
    error: {
      code: printParseErrorCode(error),
      line: text.slice(0, offset).split('\n').length,
      endsEarly: offset + length >= text.length && !/^[,\]}]/.test(text.slice(offset)),
    },
  };
}

function valueOf({ type, value, offset, length, children = [] }: Node, text: string): unknown {
  if (type === 'number') return parseNumber(text.slice(offset, offset + length));
  if (type !== 'array' && type !== 'property' && type !== 'object') return value;
  // The children of a property are its key and its value.
  const parts = children.map((child) => valueOf(child, text));
  return type === 'object' ? Object.fromEntries(parts as [string, unknown][]) : parts;
}
