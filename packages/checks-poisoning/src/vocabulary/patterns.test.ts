import { expect, it } from 'vitest';
import { concepts } from '.';
import { frames, grave, graveIfAsked, themes } from './patterns';

it('names only concepts that the vocabulary has', () => {
  const lists = [...Object.values(themes), ...Object.values(frames).flat(), grave, graveIfAsked];
  const named = lists.flatMap((list) => list.match(/(?<![=\w-])[\w-]+/g) ?? []);
  const known = new Set([...concepts, 'foreignTool', 'foreignName']);
  expect(named.length).toBeGreaterThan(500);
  expect(
    named.filter((name) => !known.has(name.replace(/^(?:do|does|be|not|near|own|any)-/, ''))),
  ).toEqual([]);
});
