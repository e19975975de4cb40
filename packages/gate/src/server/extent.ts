import { asObject, entriesOf, stringifyJson, type Extent, type Snapshot } from '@mcpward/model';

/** A client hands the model the instructions, and each tool's name, description and input schema as JSON. */
export function extentOf({ contract, identity }: Snapshot): Extent {
  const tools = entriesOf(contract, 'tool');
  const given = tools.map(({ definition: { name, description, inputSchema } }) =>
    stringifyJson({ name, description, inputSchema }),
  );
  const { instructions, serverInfo } = contract;
  if (typeof instructions === 'string') given.push(instructions);
  // Many servers never raise the version that they report.
  const version = identity?.artifact?.version ?? asObject(serverInfo).version;
  return {
    ...(typeof version === 'string' && { version }),
    tools: tools.length,
    characters: given.reduce((sum, { length }) => sum + length, 0),
  };
}
