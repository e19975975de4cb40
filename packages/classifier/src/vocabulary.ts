import type { Text } from '@mcpward/canonicalize/internal';
import { keywordRole } from '@mcpward/schema/internal';

const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`);

const protocolField =
  oneOf(`name inputSchema outputSchema annotations execution taskSupport icons src
  sizes mimeType arguments uri uriTemplate size priority _meta instructions listChanged subscribe contents resources
  ui resourceUri visibility csp permissions (?:connect|resource|frame|baseUri)Domains
  (?:readOnly|destructive|idempotent|openWorld)Hint`);

/** The values that JSON Schema, OpenAPI, the common generators and MCP define for a key. */
const definedValues = new Map([
  ['type', oneOf('string integer number boolean array object null')],
  ['visibility', oneOf('model app')],
  ['taskSupport', oneOf('forbidden optional required')],
  ['$schema', /^https?:\/\/json-schema\.org\/(?:draft-0\d\/|draft\/20\d\d-\d\d\/)?schema#?$/],
  [
    'format',
    oneOf(String.raw`(?:iso-)?(?:date-)?time date duration (?:idn-)?(?:email|hostname) ipv[46] url
      [ui]ri(?:-reference)? uri-template uuid\d? regex (?:relative-)?json-pointer
      json-pointer-uri-fragment byte binary base64(?:url)? password float double decimal u?int\d{0,3}`),
  ],
]);

/** Whether a string is a word of the formats themselves where it stands, and not the server's own. */
export function isVocabulary({ pointer, text, isKey }: Text): boolean {
  if (isKey) {
    const isPropertyName = /(?<!\/properties)\/properties\/[^/]*$/.test(pointer);
    return !isPropertyName && (keywordRole(text) !== 'unknown' || protocolField.test(text));
  }
  const [, key = ''] = /\/([^/]*?)(?:\/\d+)?$/.exec(pointer) ?? [];
  return definedValues.get(key)?.test(text) ?? false;
}
