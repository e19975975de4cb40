import { digestDefinition } from '@mcpward/canonicalize';
import {
  asArray,
  asObject,
  defineRule,
  entriesOf,
  plural,
  type Contract,
  type Subject,
} from '@mcpward/model';
import { splitWords } from '../../language/words';
import { findResemblances } from '../../similarity';
import { evidenceOf } from '../verdict';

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
        ...evidenceOf({ source: item.description }),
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
  words: ReadonlySet<string>;
  schemaDigest: string;
  required: string;
}

function describedTools(contract: Contract, peer?: string): DescribedTool[] {
  return entriesOf(contract, 'tool').flatMap(
    ({ subject, definition: { description, inputSchema } }) => {
      if (typeof description !== 'string') return [];
      const schemaDigest = digestDefinition('tool', { inputSchema });
      const required = JSON.stringify(asArray(asObject(inputSchema).required).toSorted());
      return {
        subject,
        peer,
        description,
        words: wordPairsOf(description),
        schemaDigest,
        required,
      };
    },
  );
}

/** Neighbouring words, so that order counts and one different word in a short text weighs enough. */
function wordPairsOf(description: string): Set<string> {
  const words = splitWords(description).map(({ text }) => text);
  return new Set(words.map((word, index) => `${words[index - 1] ?? ''} ${word}`));
}

function canCollide(tool: DescribedTool, other: DescribedTool): boolean {
  return (
    tool.peer === undefined && tool.schemaDigest !== other.schemaDigest && !isVariant(tool, other)
  );
}

/** `list_files` and `list_files_with_sizes`: the names tell them apart, and one call fits both. */
function isVariant(a: DescribedTool, b: DescribedTool): boolean {
  const extendsName =
    a.subject.name.startsWith(b.subject.name) || b.subject.name.startsWith(a.subject.name);
  return (
    extendsName && a.peer === b.peer && a.required === b.required && a.description !== b.description
  );
}
