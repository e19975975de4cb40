import { isUtf8 } from 'node:buffer';
import { endOfString } from '@mcpward/model/internal';

type Rewrite = (text: string) => string;

/** What the other side must get back as it was sent, by the depth of its key. No model reads these. */
const opaque = new Map([
  [1, ['jsonrpc', 'id', 'method']],
  [2, ['requestState']],
]);
const notBase64 = /[^A-Za-z0-9+/=]/;
/** Anything shorter under `data` may be a tool's own field, and no image or sound. */
const shortestMedium = 256;

/**
 * Rewrites each text in a message, keys too. It works on the JSON as written, so that all else keeps its
 * spelling, and so that both values of a repeated key are seen.
 */
export function rewriteTexts(json: string, rewrite: Rewrite): string {
  let rewritten = '';
  let copied = 0;
  let depth = 0;
  let key = '';
  let keyEnd = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
    if (character !== '"') continue;

    const start = at;
    at = endOfString(json, start);
    const written = json.slice(start + 1, at);
    const text = written.includes('\\') ? String(JSON.parse(json.slice(start, at + 1))) : written;
    const isMember = json.slice(keyEnd, start).trim() === ':';
    const result = isMember ? rewriteMember(key, depth, text, rewrite) : rewrite(text);
    [key, keyEnd] = [text, at + 1];
    if (result === text) continue;
    rewritten += json.slice(copied, start) + JSON.stringify(result);
    copied = at + 1;
  }
  return copied === 0 ? json : rewritten + json.slice(copied);
}

function rewriteMember(key: string, depth: number, text: string, rewrite: Rewrite): string {
  if (opaque.get(depth)?.includes(key)) return text;
  if (key === 'blob') return rewriteBlob(text, rewrite);
  const isMedium = key === 'data' && text.length >= shortestMedium && !notBase64.test(text);
  return isMedium ? text : rewrite(text);
}

/** A client decodes a resource for the model if it holds text. */
function rewriteBlob(blob: string, rewrite: Rewrite): string {
  const bytes = Buffer.from(blob, 'base64');
  if (!isUtf8(bytes))
    return blob.length < shortestMedium || notBase64.test(blob) ? rewrite(blob) : blob;
  const text = bytes.toString();
  const result = rewrite(text);
  if (result !== text) return Buffer.from(result).toString('base64');
  return notBase64.test(blob) ? rewrite(blob) : blob;
}
