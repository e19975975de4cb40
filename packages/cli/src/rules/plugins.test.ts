import { familyOf } from '@mcpward/gate/internal';
import { expect, it } from 'vitest';
import { catalogue } from './catalogue';
import { builtInFamilies } from './plugins';

it('keeps plugins out of exactly the built-in families', () => {
  expect(new Set(builtInFamilies)).toEqual(new Set(catalogue().map(({ id }) => familyOf(id))));
});
