import { rewrite } from '@mcpward/canonicalize/internal';
import { keywordRole } from '@mcpward/schema/internal';

const textKeywords = new Set(['title', 'description', '$comment', 'default', 'examples']);

/** Whether a keyword holds text for a model to read. Nothing says that unknown ones are hidden. */
export function isText(keyword: string): boolean {
  return textKeywords.has(keyword) || keywordRole(keyword) === 'unknown';
}

export function withoutText(schema: unknown): unknown {
  return rewrite(schema, (value, keyword) => {
    if (isText(keyword)) return undefined;
    const role = keywordRole(keyword, value);
    if (role === 'schema') return withoutText(value);
    if (role === 'schema-map') return rewrite(value, withoutText);
    return role === 'schema-list' && Array.isArray(value) ? value.map(withoutText) : value;
  });
}
