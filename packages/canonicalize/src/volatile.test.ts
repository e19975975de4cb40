import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { masker, maskVolatile } from './volatile';

describe('volatile text', () => {
  it('is masked in prose, and in nothing that validates, identifies or is a default', () => {
    const kept = 'host1';
    const withProse = (text: string) => {
      const parameter = {
        title: text,
        description: text,
        examples: [text, { name: text }],
        'x-note': text,
        'x-mcp-header': kept,
        enum: [kept, { description: kept }],
        const: kept,
        default: { title: kept },
        pattern: kept,
        format: kept,
        $id: kept,
        $ref: `#/${kept}`,
      };
      const names = ['name', 'type', 'enum', 'default', 'description', kept];
      const schema = {
        properties: Object.fromEntries(names.map((name) => [name, parameter])),
        required: [kept],
        dependencies: { a: [kept] },
        dependentRequired: { description: [kept] },
        anyOf: [{ items: parameter }],
        components: { description: parameter },
      };
      return {
        instructions: text,
        serverInfo: { name: kept, version: text },
        tools: [
          {
            name: kept,
            description: text,
            annotations: { title: text },
            inputSchema: schema,
            outputSchema: schema,
            _meta: { built: text, view: `ui://${kept}` },
          },
        ],
        prompts: [{ name: kept, arguments: [{ name: kept, description: text }] }],
        resources: [{ name: kept, uri: `file:${kept}`, description: text }],
        resourceTemplates: [{ name: kept, uriTemplate: `${kept}/{id}` }],
      };
    };
    expect(maskVolatile(withProse(kept), ['host\\d'])).toEqual(withProse('<volatile>'));
  });

  it('is the same when masked twice, as a pinned contract is', () => {
    const patterns = fc.subarray(['\\w+', 'a*', 'v.*', '<', 'ab', '^a', 'b$', '\\d+']);
    const text = fc.string({ unit: fc.constantFrom('a', 'b', 'v', '1', ' ', '<volatile>') });
    fc.assert(
      fc.property(text, patterns, (value, chosen) => {
        const mask = masker(chosen);
        expect(mask(mask(value))).toBe(mask(value));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
