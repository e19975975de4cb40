import {
  asArray,
  defineRule,
  listOf,
  McpwardError,
  type Rule,
  type RuleContext,
  type Finding,
} from '@mcpward/model';
import { clients, portabilityTargets, type Client, type Limits, type Loss } from './clients';

/** Something that a client rejects. */
export interface Construct extends Omit<Partial<Finding>, 'message'> {
  /** A noun phrase, such as "An array without `items`". */
  what: string;
}

type Found = Iterable<Construct> | Promise<Iterable<Construct>>;

interface Definition<Name extends keyof Limits> {
  /** It ends in the name under which clients list the limit. */
  id: `portability/${Name}`;
  summary: string;
  why: string;
  /** How to rewrite it. */
  remedy: string;
  find: (context: RuleContext, limit: Limits[Name]) => Found;
}

export interface PortabilityRule {
  name: keyof Limits;
  rule: Rule;
  /** What one client rejects. */
  find: (context: RuleContext, client: Client) => Found;
}

/** The worst first. */
const consequences: [Loss, string][] = [
  ['request', 'which can fail every request to the model'],
  ['list', "which loses all of the server's tools"],
  ['tool', 'which makes a tool unusable'],
];

export const optionsSchema = {
  type: 'object',
  properties: { targets: { type: 'array', items: { enum: portabilityTargets } } },
  additionalProperties: false,
};

/** A rule that looks for one construct, on behalf of each chosen client that rejects it. */
export function portabilityRule<Name extends keyof Limits>(
  definition: Definition<Name>,
): PortabilityRule {
  const { id, summary, why, remedy } = definition;
  const name = id.replace('portability/', '') as Name;
  const find: PortabilityRule['find'] = (context, { limits }) => {
    const limit = limits[name];
    return limit ? definition.find(context, limit) : [];
  };
  const rule = defineRule({
    id,
    severity: 'warning',
    summary,
    help: `${why} ${remedy} ${whoRejects(name)}`,
    optionsSchema,
    async check(context) {
      const targets = asArray(context.options.targets);
      const chosen =
        targets.length > 0
          ? targets.flatMap(clientsNamed).filter(({ limits }) => name in limits)
          : [...clients.values()].filter(({ limits }) => limits[name]?.byDefault);
      if (chosen.length === 0) context.skip('No client in `targets` has this limit.');
      for (const { construct, by } of await rejections(find, chosen, context)) {
        const { what, ...place } = construct;
        context.report({
          ...place,
          severity: targets.length > 0 ? 'error' : 'warning',
          message: `${what} is rejected by ${consequenceFor([...by], name)}.`,
          remedy,
        });
      }
    },
  });
  return { name, rule, find };
}

function clientsNamed(target: unknown): Client[] {
  const client = clients.get(String(target));
  if (client) return [client, ...(client.variantOf ? clientsNamed(client.variantOf) : [])];
  throw new McpwardError(`"${String(target)}" is not a portability target.`, {
    remedy: `Choose from ${portabilityTargets.join(', ')}.`,
  });
}

interface Rejection {
  construct: Construct;
  by: Set<Client>;
}

/** One for each construct, however many clients reject it. */
async function rejections(
  find: PortabilityRule['find'],
  chosen: readonly Client[],
  context: RuleContext,
): Promise<Iterable<Rejection>> {
  const found = new Map<string, Rejection>();
  for (const client of chosen) {
    for (const construct of await find(context, client)) {
      const key = JSON.stringify([construct.subject, construct.pointer, construct.what]);
      const rejection = found.get(key) ?? { construct, by: new Set() };
      rejection.by.add(client);
      found.set(key, rejection);
    }
  }
  return found.values();
}

function consequenceFor(by: readonly Client[], name: keyof Limits): string {
  const [, consequence = ''] =
    consequences.find(([loss]) => by.some(({ limits }) => limits[name]?.loses === loss)) ?? [];
  return `${listOf(
    by.map(({ label }) => label),
    Infinity,
  )}, ${consequence}`;
}

function whoRejects(name: keyof Limits): string {
  const entries = [...clients].flatMap(([target, { limits }]) => {
    const limit = limits[name];
    if (!limit) return [];
    return `\`${target}\` (${limit.evidence}, ${limit.asOf}${limit.byDefault ? ', on by default' : ''})`;
  });
  return (
    `Checked for ${listOf(entries, Infinity)}. ` +
    'It fails the run for a client named in `checks.portability.targets`.'
  );
}
