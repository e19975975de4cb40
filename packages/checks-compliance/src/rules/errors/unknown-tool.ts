import { inventedName, layerOf, shown, undecided } from '../../live/replies';
import { liveRequirement } from '../../requirement';

export const unknownTool = liveRequirement({
  id: 'errors/unknown-tool',
  level: 'unmarked',
  severity: 'error',
  page: 'server/tools',
  capability: 'tools',
  summary: 'A call to a tool that does not exist gets a protocol error.',
  help:
    'If such a call succeeds, an agent that uses a misspelt or removed tool believes that the work ' +
    'was done. Answer with the JSON-RPC error -32602. A result with `isError` is the wrong layer, ' +
    'and only a warning: the TypeScript SDK 1.x and the Python SDK answer that way by default, ' +
    'and the TypeScript SDK 2.x does not.',
  async check({ connection, contract, fault, skip }) {
    const params = { name: inventedName(contract), arguments: {} };
    const reply = await connection.follow('tools/call', params);
    const layer = layerOf(reply);
    const sent = shown(reply);
    if (layer === 'success') {
      fault({ message: 'A call to a tool that does not exist succeeded.', sent });
    } else if (layer === 'undecided') {
      skip(`Not checked: ${undecided}.`);
    } else if (layer !== 'protocol error') {
      const got = layer === 'tool error' ? 'a result with `isError`' : 'a bare HTTP status';
      const message = `An unknown tool gets ${got}, not a protocol error.`;
      fault({ severity: 'warning', message, sent });
    }
  },
});
