// From Node 24 on, `JSON.parse` can take a key that has an escape for another key that it has read
// before (https://github.com/nodejs/node/issues/63785). So it is never shown such a key.
import { isObject } from './json';

const mayHaveEscapedKey = /\\.[^"\\]*"\s*:/;

/** What `JSON.parse` should give. */
export function parseNatively(text: string): unknown {
  if (!mayHaveEscapedKey.test(text)) return JSON.parse(text);
  const keys = new Map<string, string>();
  const stem = crypto.randomUUID();
  const colon = /\s*:/y;
  const parts: string[] = [];
  let copied = 0;
  for (let start = text.indexOf('"'); start !== -1;) {
    const end = endOfString(text, start) + 1;
    const literal = text.slice(start, end);
    colon.lastIndex = end;
    if (colon.test(text) && literal.includes('\\')) {
      const standIn = `${stem}-${keys.size}`;
      keys.set(standIn, String(JSON.parse(literal)));
      parts.push(text.slice(copied, start), standIn);
      copied = end;
    }
    start = text.indexOf('"', end);
  }
  return JSON.parse([...parts, text.slice(copied)].join('"'), (_key, value: unknown) =>
    isObject(value) && Object.keys(value).some((key) => keys.has(key))
      ? Object.fromEntries(Object.entries(value).map(([key, one]) => [keys.get(key) ?? key, one]))
      : value,
  );
}

/** The index of the quote that closes the JSON string which opens at `start`. */
export function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
