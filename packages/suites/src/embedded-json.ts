import type { JsonObject } from '@mcpward/model';
import { isContainer, nestsTooDeep, tryParseJson } from '@mcpward/model/exact-json';
import { textBlocksOf, type TextBlock } from './call';

export interface EmbeddedJson {
  block: TextBlock;
  value: unknown;
}

/** The first text block that is a JSON object or array, or failing that, any JSON value. */
export function embeddedJson(result: JsonObject): EmbeddedJson | undefined {
  const found = textBlocksOf(result).flatMap((block) => {
    const value = tryParseJson(block.text);
    return value === undefined || nestsTooDeep(value) ? [] : [{ block, value }];
  });
  return found.find(({ value }) => isContainer(value)) ?? found[0];
}
