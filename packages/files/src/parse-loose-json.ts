import { limits, parseNumber } from '@mcpward/model/internal';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { allowedDepth, JsonError, type ParseOptions } from './json-reading';

const mergeMarker = /^(?:<{7,}|={7,}|>{7,})(?: |\r?$)/m;
const ordinaryProperty = { enumerable: true, writable: true, configurable: true };
const repair = 'Correct that line, or restore the file from version control.';

/** Parses JSON that may have comments and trailing commas, and explains what else is wrong with it. */
export function parseLooseJson(text: string, file: string, options: ParseOptions): unknown {
  function fail(offset: number, problem: string, remedy = repair, isCutShort = false): never {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    const location = { file, line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
    throw Object.assign(new JsonError(`${file} ${problem}.`, { location, remedy }), { isCutShort });
  }

  if (text.trim() === '') fail(0, 'is empty', 'Restore it from version control, or delete it.');
  const marker = mergeMarker.exec(text);
  if (marker) {
    fail(
      marker.index,
      'has an unresolved merge conflict',
      'Resolve it. For the lockfile, run `mcpward baseline`, which keeps the pins of both sides.',
    );
  }

  const root: unknown[] = [];
  const open: object[] = [];
  let key = '';
  const add = (value: unknown): void => {
    const parent = open.at(-1) ?? root;
    if (Array.isArray(parent)) parent.push(value);
    // Assigning to `__proto__` would set the prototype.
    else Object.defineProperty(parent, key, { value, ...ordinaryProperty });
  };
  const begin = (container: object, offset: number): void => {
    add(container);
    if (open.push(container) <= allowedDepth) return;
    fail(offset, `nests deeper than the limit of ${limits.jsonDepth} levels`);
  };

  visit(
    text.replace(/^\uFEFF/, ' '),
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue: (value: unknown, offset, length) =>
        add(typeof value === 'number' ? parseNumber(text.slice(offset, offset + length)) : value),
      onObjectProperty: (name, offset) => {
        key = name;
        if (options.allowRepeatedKeys || !Object.hasOwn(open.at(-1) ?? root, name)) return;
        fail(offset, `has the key ${JSON.stringify(name)} twice in one object`);
      },
      onError: (code, offset, length) => {
        if (text.startsWith('```', offset)) fail(offset, 'has a Markdown code fence', 'Remove it.');
        const stray = /^[^ -~\t\r\n]/u.exec(text.slice(offset, offset + 2))?.[0];
        if (stray)
          fail(offset, `is not valid JSON: it has ${nameCharacter(stray)} outside a string`);
        const reachesEnd = text.slice(offset + length).trim() === '';
        const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        const isOpen = open.length > 0 || length === 0;
        const isCutShort = reachesEnd && isOpen && !/^[,\]}]/.test(text.slice(offset));
        const hint = isCutShort ? ', and it seems to be cut short' : '';
        fail(offset, `is not valid JSON: ${problem.toLowerCase()}${hint}`, repair, isCutShort);
      },
    },
    { allowTrailingComma: true },
  );
  return root[0];
}

/** Text pasted from a web page brings characters that look like JSON's own. */
function nameCharacter(character: string): string {
  const code = `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
  if (/[“”‘’]/.test(character)) return `a curly quote (${code})`;
  return /\s/.test(character) ? `an unusual space (${code})` : `the character ${code}`;
}
