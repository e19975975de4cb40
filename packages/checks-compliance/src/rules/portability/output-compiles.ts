import { asArray, asObject, isObject, type JsonObject } from '@mcpward/model';
import { engineFor, isPlain } from '../../portability/engines';
import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const outputCompiles = portabilityRule({
  id: 'portability/output-compiles',
  summary: 'The official clients can compile every output schema.',
  why:
    'They compile output schemas with ajv, which refuses some valid ones: a pattern with an escape ' +
    'such as `\\_` that Unicode mode forbids, a remote `$ref`, an empty `enum`, `nullable` without ' +
    '`type`, or `id`. Version 1.x does so as it lists the tools, and version 2.x at each call.',
  remedy: 'Correct what the error names. In a pattern, escape only characters that have a meaning.',
  async find(context, { sdk }) {
    const doubtful = new Set<unknown>(
      asArray(context.contract.tools)
        .map((tool) => asObject(tool).outputSchema)
        .filter(
          (schema) => isObject(schema) && !(engineFor(schema, sdk) && isPlain(schema, schema)),
        ),
    );
    if (doubtful.size === 0) return [];
    const compile = (await import('../../portability/stock-compiler')).stockCompiler(sdk);
    const isDoubtful = (schema: unknown): schema is JsonObject => doubtful.has(schema);
    return inTools(context, ({ outputSchema }, note) => {
      const error = isDoubtful(outputSchema) ? compile(outputSchema) : undefined;
      if (error !== undefined)
        note('An output schema that does not compile', ['outputSchema'], error);
    });
  },
});
