import { definePlugin } from '@mcpward/model';
import { floatingReference } from './floating-reference';
import { provenance } from './provenance';
import { reach } from './reach';
import { store } from './store';
import { unknown } from './unknown';

export const identityPlugin = definePlugin({
  name: 'identity',
  rules: [floatingReference, provenance, reach, store, unknown],
});
