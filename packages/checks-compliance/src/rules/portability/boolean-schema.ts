import { asObject } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const booleanSchema = portabilityRule({
  id: 'portability/boolean-schema',
  summary: 'No top-level property has `true` or `false` as its schema.',
  why:
    'Generators in Go and Rust write `true` for a value of any type. Revisions before ' +
    '2026-07-28 want an object there, and clients validate the tool list as a whole.',
  remedy: 'Write {} for `true`, and remove a property that is `false`.',
  find: (context) =>
    inTools(context, (tool, note) => {
      for (const member of ['inputSchema', 'outputSchema']) {
        for (const [name, schema] of Object.entries(asObject(asObject(tool[member]).properties))) {
          if (typeof schema === 'boolean')
            note("A boolean as a property's schema", [member, 'properties', name]);
        }
      }
    }),
});
