import { entriesOf, toPointer, type JsonObject } from '@mcpward/model';
import { walkSchema } from '@mcpward/schema';
import { contractRequirement, statelessOnly } from '../../requirement';

const keyword = 'x-mcp-header';
const headerToken = /^[\w!#$%&'*+.^`|~-]+$/;
const headerTypes: unknown[] = ['string', 'integer', 'boolean'];

export const xMcpHeader = contractRequirement({
  id: 'schema/x-mcp-header',
  level: 'MUST',
  page: 'server/tools',
  revisions: statelessOnly,
  summary: 'Every `x-mcp-header` names a header that a client can send.',
  help:
    'HTTP clients must drop a tool whose `x-mcp-header` breaks the rules, so its users never see ' +
    'it. Use a name made of letters, digits and hyphens, once per schema whatever its case, on a ' +
    'string, integer or boolean parameter that is reached from the root through `properties` alone.',
  check({ contract, fault }) {
    for (const { subject, definition } of entriesOf(contract, 'tool')) {
      const taken = new Set<string>();
      walkSchema(definition.inputSchema, (node, path) => {
        if (!(keyword in node)) return;
        const problem = placeProblem(node, path) ?? nameProblem(node[keyword], taken);
        if (problem === undefined) return;
        const pointer = toPointer(['inputSchema', ...path, keyword]);
        fault({ subject, pointer, message: `\`${keyword}\` ${problem}.`, sent: node });
      });
    }
  },
});

function placeProblem(node: JsonObject, path: readonly (string | number)[]): string | undefined {
  const direct = path.length > 0 && path.every((key, at) => at % 2 === 1 || key === 'properties');
  if (!direct) return 'is not on a parameter reached through `properties` alone';
  const types = [node.type].flat().filter((type) => type !== 'null');
  return types.length > 0 && types.every((type) => headerTypes.includes(type))
    ? undefined
    : 'is on a parameter that is not a string, an integer or a boolean';
}

function nameProblem(name: unknown, taken: Set<string>): string | undefined {
  if (typeof name !== 'string' || !headerToken.test(name)) return 'is not a valid header name';
  if (taken.has(name.toLowerCase())) return 'repeats the header of another parameter';
  taken.add(name.toLowerCase());
  return undefined;
}
