import { asObject } from '@mcpward/model';
import { pathTo } from '../pointers';
import type { Outline } from './outline';
import { siteIn } from './place';

/** A schema's definitions by pointer. One is used if a reference leads to it, or into it. */
export function definitionsIn(outline: Outline): Map<string, { isUsed: boolean }> {
  const pointers = outline.nodes.flatMap((node) =>
    ['$defs', 'definitions'].flatMap((keyword) =>
      Object.entries(asObject(node.keywords[keyword])).map(
        ([name, schema]) => siteIn(node, schema, keyword, name).pointer,
      ),
    ),
  );
  if (pointers.length === 0) return new Map();
  const used = new Set(outline.reach([outline.root]).flatMap(({ pointer }) => pathTo(pointer)));
  return new Map(pointers.map((pointer) => [pointer, { isUsed: used.has(pointer) }]));
}
