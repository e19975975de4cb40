import {
  entriesOf,
  toPointer,
  type Entry,
  type JsonObject,
  type RuleContext,
  type Subject,
} from '@mcpward/model';
import { walkSchema } from '@mcpward/schema';
import { excerpt } from '../evidence';
import type { Construct } from './rule';

type Path = readonly (string | number)[];
type Member = 'inputSchema' | 'outputSchema';
type Facts = Pick<RuleContext, 'contract' | 'derive'>;

/** Notes a construct at a path from what is being visited. */
type Note = (what: string, path: Path, value?: unknown) => void;

/** A tool, or a schema at a path in one. */
interface Place {
  subject: Subject;
  node: JsonObject;
  at: Path;
}

export function inTools(
  { derive }: Facts,
  visit: (tool: JsonObject, note: Note) => void,
): Generator<Construct> {
  return search(derive(tools), [], visit);
}

/** Visits every subschema of each tool's input or output schema, parents first. */
export function inSchemas(
  { derive }: Facts,
  member: Member,
  visit: (node: JsonObject, note: Note, at: Path) => void,
): Generator<Construct> {
  return search(derive(subschemas[member]), [member], visit);
}

export function hasType({ type }: JsonObject, name: string): boolean {
  return Array.isArray(type) ? type.includes(name) : type === name;
}

/** Goes on only as far as its constructs are taken, since the first is often enough. */
function* search(
  places: readonly Place[],
  root: Path,
  visit: (node: JsonObject, note: Note, at: Path) => void,
): Generator<Construct> {
  const noted: Parameters<Note>[] = [];
  const note: Note = (...given) => noted.push(given);
  for (const { subject, node, at } of places) {
    visit(node, note, at);
    if (noted.length === 0) continue;
    for (const [what, path, value] of noted.splice(0)) {
      const evidence = value === undefined ? {} : { evidence: excerpt(value) };
      yield { what, subject, pointer: toPointer([...root, ...at, ...path]), ...evidence };
    }
  }
}

const placeOf = ({ subject, definition }: Entry): Place => ({ subject, node: definition, at: [] });
const tools = ({ contract }: Facts): Place[] => entriesOf(contract, 'tool').map(placeOf);

/** A dozen rules read the same schemas, which are walked once for all of them. */
const subschemas = {
  inputSchema: (facts: Facts) => walkAll(facts, 'inputSchema'),
  outputSchema: (facts: Facts) => walkAll(facts, 'outputSchema'),
};

function walkAll({ derive }: Facts, member: Member): Place[] {
  const places: Place[] = [];
  for (const { subject, node: tool } of derive(tools)) {
    walkSchema(tool[member], (node, at) => places.push({ subject, node, at }));
  }
  return places;
}
