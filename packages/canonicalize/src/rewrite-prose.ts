import { contractLists, type Contract } from '@mcpward/model';
import { keywordRole } from '@mcpward/schema/internal/walk';
import { rewrite } from './json';

type Rewriter = (value: unknown) => unknown;

/** The members of a contract or a definition that a program acts on. */
const identifying = new Set([
  'name',
  'uri',
  'uriTemplate',
  'mimeType',
  'protocolVersion',
  'capabilities',
  'execution',
]);

const holdsDefinitions = new Set([
  'serverInfo',
  'arguments',
  ...contractLists.map(({ member }) => member),
]);

const proseKeywords = new Set(['title', 'description', '$comment']);

const address = /^[a-z][a-z\d+.-]*:\/\/\S*$/i;

/**
 * A contract with its prose edited, and nothing that validates, identifies or is a default. Position
 * decides: a parameter named `enum` has a description, and a `default` that holds one has none.
 */
export function rewriteProse(contract: Contract, edit: (prose: string) => string): Contract {
  const each =
    (rewriter: Rewriter): Rewriter =>
    (value) =>
      Array.isArray(value) ? value.map(each(rewriter)) : rewriter(value);

  const prose: Rewriter = each((value) =>
    typeof value === 'string' ? edit(value) : rewrite(value, prose),
  );

  const extension: Rewriter = each((value) =>
    typeof value === 'string' && !address.test(value) ? edit(value) : rewrite(value, extension),
  );

  // A reference may lead below an unknown keyword, so an object there is read as a schema.
  const note = each((value) => (typeof value === 'string' ? edit(value) : schema(value)));

  const schema: Rewriter = each((node) =>
    rewrite(node, (value, keyword) => {
      const role = keywordRole(keyword, value);
      if (role === 'schema' || role === 'schema-list') return schema(value);
      if (role === 'schema-map') return rewrite(value, schema);
      if (keyword === 'examples') return prose(value);
      const isNote = role === 'unknown' ? keyword !== 'x-mcp-header' : proseKeywords.has(keyword);
      return isNote ? note(value) : value;
    }),
  );

  const definition: Rewriter = each((members) =>
    rewrite(members, (value, key) => {
      if (identifying.has(key)) return value;
      if (holdsDefinitions.has(key)) return definition(value);
      if (key === 'inputSchema' || key === 'outputSchema') return schema(value);
      return proseKeywords.has(key) || key === 'instructions' ? prose(value) : extension(value);
    }),
  );

  return definition(contract) as Contract;
}
