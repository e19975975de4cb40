import { definePlugin } from '@mcpward/model';
import { floatingReference } from './floating-reference';
import { unknown } from './unknown';

/** Its rules are given `{ target, identity }` as their options. */
export const identityPlugin = definePlugin({
  name: 'identity',
  rules: [floatingReference, unknown],
});
