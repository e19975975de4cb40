import { keywordRole } from '@mcpward/schema/internal';
import { rewrite, sortByJson } from './json';
import { ifProse, proseKeywords } from './prose';

/** Only keywords are touched: a property named `enum`, or a `default` that holds one, is data. */
export function canonicalSchema(schema: unknown): unknown {
  return rewrite(schema, canonicalKeyword);
}

function canonicalKeyword(value: unknown, keyword: string): unknown {
  if (proseKeywords.includes(keyword)) return ifProse(value);
  const role = keywordRole(keyword, value);
  if (role === 'schema') return canonicalSchema(value);
  if (role === 'schema-map') return rewrite(value, canonicalSchema);
  if (!Array.isArray(value)) return value;
  if (role === 'schema-list') return value.map(canonicalSchema);
  if (keyword === 'required' && value.length === 0) return undefined;
  const isSet = keyword === 'required' || keyword === 'enum' || keyword === 'type';
  return isSet ? sortByJson(value) : value;
}
