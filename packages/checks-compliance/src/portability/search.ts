import { entriesOf, toPointer, type JsonObject, type RuleContext } from '@mcpward/model';
import { walkSchema } from '@mcpward/schema';
import { excerpt } from '../evidence';
import type { Construct } from './rule';

type Path = readonly (string | number)[];

/** Notes a construct at a path from what is being visited. */
type Note = (what: string, path: Path, value?: unknown) => void;

/** Visits a tool only once those before it have been taken, since one construct is often enough. */
export function* inTools(
  { derive }: RuleContext,
  visit: (tool: JsonObject, note: Note) => void,
): Generator<Construct> {
  for (const { subject, definition } of derive(toolsOf)) {
    const found: Construct[] = [];
    visit(definition, (what, path, value) => {
      const evidence = value === undefined ? {} : { evidence: excerpt(value) };
      found.push({ what, subject, pointer: toPointer(path), ...evidence });
    });
    yield* found;
  }
}

/** Visits every subschema of each tool's input or output schema. */
export function inSchemas(
  context: RuleContext,
  member: 'inputSchema' | 'outputSchema',
  visit: (node: JsonObject, note: Note) => void,
): Generator<Construct> {
  return inTools(context, (tool, note) => {
    for (const { node, at } of nodesOf(context, tool[member])) {
      visit(node, (what, path, value) => note(what, [member, ...at, ...path], value));
    }
  });
}

export function hasType({ type }: JsonObject, name: string): boolean {
  return Array.isArray(type) ? type.includes(name) : type === name;
}

const toolsOf = ({ contract }: Pick<RuleContext, 'contract'>): ReturnType<typeof entriesOf> =>
  entriesOf(contract, 'tool');

export interface Placed {
  node: JsonObject;
  at: Path;
  parent: JsonObject | undefined;
}

const startWalks = (): Map<unknown, Placed[]> => new Map();

/** Parents first. A dozen rules read the same schemas, which are walked once for all of them. */
export function nodesOf({ derive }: RuleContext, schema: unknown): Placed[] {
  const walks = derive(startWalks);
  const walked = walks.get(schema);
  if (walked) return walked;
  const nodes: Placed[] = [];
  walkSchema(schema, (node, at, parent) => nodes.push({ node, at, parent }));
  walks.set(schema, nodes);
  return nodes;
}
