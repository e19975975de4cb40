import { digestDefinition } from '@mcpward/canonicalize';
import {
  asObject,
  defineRule,
  entriesOf,
  groupBy,
  plural,
  type Contract,
  type Subject,
} from '@mcpward/model';
import { evidenceOf } from '../../evidence';
import { splitWords } from '../../language/words';
import { findResemblances } from '../../similarity';

const defaults = { threshold: 0.8, maxTools: 500 };

export const descriptionCollision = defineRule({
  id: 'collision/description-collision',
  severity: 'warning',
  owasp: 'MCP03:2025',
  summary: 'Tools that take different arguments have descriptions that tell them apart.',
  help:
    'A model picks a tool by its description. If two read almost the same but take different ' +
    'arguments, it will pick the wrong one, and a copied description can draw calls away from ' +
    'another server. Say in each when to use it. `checks.collision` sets `threshold`, `max_tools` ' +
    'and `fail`.',
  optionsSchema: {
    type: 'object',
    properties: {
      threshold: { type: 'number', minimum: 0, maximum: 1 },
      max_tools: { type: 'integer', minimum: 1 },
      fail: { type: 'boolean' },
    },
    additionalProperties: false,
  },
  check({ contract, peers, options, report, skip }) {
    const threshold =
      typeof options.threshold === 'number' ? options.threshold : defaults.threshold;
    const maxTools = typeof options.max_tools === 'number' ? options.max_tools : defaults.maxTools;
    const fits = (server: Contract): boolean => entriesOf(server, 'tool').length <= maxTools;
    const tooMany = `more than ${plural(maxTools, 'tool')}: raise checks.collision.max_tools to compare them.`;
    if (!fits(contract)) return skip(`The server has ${tooMany}`);

    const others = Object.entries(peers).flatMap(([server, peer]) => {
      if (fits(peer)) return describedTools(peer, server);
      skip(`The server "${server}" has ${tooMany}`);
      return [];
    });
    const tools = [...others, ...describedTools(contract)];
    for (const { item, other, similarity } of findResemblances(tools, threshold, canCollide)) {
      const where = other.peer === undefined ? '' : ` of the server "${other.peer}"`;
      report({
        subject: item.subject,
        pointer: '/description',
        ...evidenceOf(item.description),
        ...(options.fail === true && { severity: 'error' }),
        message: `The description is ${Math.round(100 * similarity)}% the same as that of "${other.subject.name}"${where}, which takes other arguments.`,
      });
    }
  },
});

interface DescribedTool {
  subject: Subject;
  peer: string | undefined;
  description: string;
  name: readonly string[];
  stems: ReadonlyMap<string, readonly string[]>;
  words: ReadonlySet<string>;
  schemaDigest: string;
}

function describedTools(contract: Contract, peer?: string): DescribedTool[] {
  return entriesOf(contract, 'tool').flatMap(
    ({ subject, definition: { description, inputSchema } }) => {
      if (typeof description !== 'string') return [];
      const schemaDigest = argumentsDigest(inputSchema);
      const stems = stemsOf(description);
      return {
        subject,
        peer,
        description,
        name: stemsOf(subject.name),
        stems: groupBy(stems, (stem) => stem),
        words: wordPairsOf(stems),
        schemaDigest,
      };
    },
  );
}

/** Leaves out the schema's prose: Python servers, for one, give it the tool's name as a title. */
function argumentsDigest(schema: unknown): string {
  const withoutProse = (key: string, value: unknown): unknown =>
    typeof value === 'string' && (key === 'title' || key === 'description') ? undefined : value;
  const bare: unknown = JSON.parse(JSON.stringify({ inputSchema: schema }, withoutProse));
  return digestDefinition('tool', asObject(bare));
}

function stemsOf(text: string): string[] {
  return splitWords(text).map(({ stem }) => stem);
}

/** Neighbouring words, so that order counts and one different word in a short text weighs enough. */
function wordPairsOf(words: readonly string[]): Set<string> {
  return new Set(words.map((word, index) => `${words[index - 1] ?? ''} ${word}`));
}

function canCollide(tool: DescribedTool, other: DescribedTool): boolean {
  return (
    tool.peer === undefined && tool.schemaDigest !== other.schemaDigest && !areSiblings(tool, other)
  );
}

/** `driver_standings` and `team_standings` of one server, if the texts say which is which. */
function areSiblings(a: DescribedTool, b: DescribedTool): boolean {
  return a.peer === b.peer && (namesDifference(a, b) || namesDifference(b, a));
}

/** A word of the tool's name, which the other's lacks, stands more often in its description. */
function namesDifference(tool: DescribedTool, other: DescribedTool): boolean {
  const count = (stem: string, { stems }: DescribedTool): number => stems.get(stem)?.length ?? 0;
  return tool.name.some(
    (stem) => !other.name.includes(stem) && count(stem, tool) > count(stem, other),
  );
}
