import { asObject, entriesOf, stringifyJson, type Extent, type Snapshot } from '@mcpward/model';

/** A client hands the model the instructions, each skill's name and description, and those of each tool with its input schema. */
export function extentOf({ contract, identity }: Snapshot): Extent {
  const tools = entriesOf(contract, 'tool');
  const given = tools.map(({ definition: { name, description, inputSchema } }) =>
    stringifyJson({ name, description, inputSchema }),
  );
  for (const { definition } of entriesOf(contract, 'skill')) {
    const { name, description } = asObject(definition.frontmatter);
    given.push(stringifyJson({ name, description }));
  }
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
