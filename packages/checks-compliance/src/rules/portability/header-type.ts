import { isStateless } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';
import { revisionFor } from '../../specification';

export const headerType = portabilityRule({
  id: 'portability/header-type',
  summary: 'A parameter with `x-mcp-header` has one type.',
  why:
    'The specification says what to do when such a parameter is null, but a client that wants ' +
    '`type` to be one word drops the tool from its list over HTTP.',
  remedy: 'Give the parameter one type, and make it optional instead of nullable.',
  find(context) {
    if (!isStateless(revisionFor(context.contract.protocolVersion))) return [];
    return inSchemas(context, 'inputSchema', (node, note) => {
      if ('x-mcp-header' in node && Array.isArray(node.type))
        note('`x-mcp-header` on a parameter with a list of types', ['type'], node.type);
    });
  },
});
