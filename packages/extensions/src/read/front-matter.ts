import { isObject, type ExtensionFile, type JsonObject } from '@mcpward/model';
import { parseDocument } from 'yaml';

/** Past this, the time that YAML can take to parse is out of proportion. */
const longestFrontMatter = 64 * 1024;
const entry = /^( *(?:(?:- +)?[\w.$-]+:|-))[ \t]+(\S.*)$/;

/** The text between the `---` lines that open a file, and the offset of what follows them. */
export function splitFrontMatter(text: string): { head?: string; bodyOffset: number } {
  const opening = /^---[ \t]*\n/.exec(text)?.[0];
  if (!opening) return { bodyOffset: 0 };
  const rest = text.slice(opening.length);
  // A client may take dashes in the middle of a line for the end, and then grants what is above them.
  const closing = /^---[ \t]*(?:\n|$)/m.exec(rest) ?? /---/.exec(rest);
  if (!closing) return { bodyOffset: 0 };
  const end = opening.length + closing.index;
  return { head: text.slice(opening.length, end), bodyOffset: end + closing[0].length };
}

/** Reads front matter as clients do: as YAML, and failing that with its unquoted values quoted. */
export function readFrontMatter(text: string): Pick<ExtensionFile, 'data' | 'problem'> {
  const { head } = splitFrontMatter(text);
  if (head === undefined) return {};
  if (head.length > longestFrontMatter) {
    return { problem: { message: 'Its front matter is longer than 64 KiB', line: 1 } };
  }
  const strict = parse(head);
  return strict.problem ? parse(repair(head)) : strict;
}

function parse(yaml: string): { data?: JsonObject; problem?: ExtensionFile['problem'] } {
  const fail = (reason: string, line = 1): ReturnType<typeof parse> => ({
    problem: { message: `Its front matter is not valid YAML: ${reason}`, line: line + 1 },
  });
  try {
    const document = parseDocument(yaml, {
      uniqueKeys: false,
      logLevel: 'error',
      prettyErrors: false,
      merge: true,
    });
    const [error] = document.errors;
    if (error) return fail(error.message, yaml.slice(0, error.pos[0]).split('\n').length);
    const data: unknown = JSON.parse(JSON.stringify(document.toJS() ?? {}));
    return isObject(data) ? { data } : fail('it is not a map of keys');
  } catch {
    return fail('it has an alias that cannot be resolved');
  }
}

/** Quotes each value that is no YAML by itself, such as a glob that starts with `*` or a sentence with `: `. */
function repair(head: string): string {
  let blockIndent = Infinity;
  const repairLine = (saved: string): string => {
    const line = saved.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent) return line;
    const [, lead, value = ''] = entry.exec(line.trimEnd()) ?? [];
    const opensBlock = /^[|>][+-]?\d?$/.test(value);
    blockIndent = opensBlock ? indent : Infinity;
    const goesOn = opensBlock || /^(?:[[{]|"[^"]*|'[^']*|[\w.$-]+:)$/.test(value);
    const isPlain = /^\w[^:]*$/.test(value);
    if (lead === undefined || goesOn || isPlain || !parse(`key: ${value}`).problem) return line;
    return `${lead} ${JSON.stringify(value)}`;
  };
  return head.split('\n').map(repairLine).join('\n');
}
