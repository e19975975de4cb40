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

interface PortabilityRule<Name extends keyof Limits> {
  /** It ends in the name under which clients list the limit. */
  id: `portability/${Name}`;
  summary: string;
  why: string;
  /** How to rewrite it. */
  remedy: string;
  find: (context: RuleContext, limit: Limits[Name]) => Construct[];
}

/** The worst first. */
const consequences: [Loss, string][] = [
  ['request', 'which can fail every request to the model'],
  ['list', "which loses all of the server's tools"],
  ['tool', 'which makes a tool unusable'],
];

const optionsSchema = {
  type: 'object',
  properties: { targets: { type: 'array', items: { enum: portabilityTargets } } },
  additionalProperties: false,
};

/** A rule that looks for one construct, on behalf of each chosen client that rejects it. */
export function portabilityRule<Name extends keyof Limits>(rule: PortabilityRule<Name>): Rule {
  const name = rule.id.replace('portability/', '') as Name;
  return defineRule({
    id: rule.id,
    severity: 'warning',
    summary: rule.summary,
    help: `${rule.why} ${rule.remedy} ${whoRejects(name)}`,
    optionsSchema,
    check(context) {
      const targets = asArray(context.options.targets);
      const chosen = chooseClients(targets).filter(({ limits }) => name in limits);
      if (chosen.length === 0) context.skip('No client in `targets` has this limit.');
      for (const { construct, by, losses } of rejections(name, rule, chosen, context)) {
        const { what, ...place } = construct;
        const [, consequence = ''] = consequences.find(([loss]) => losses.has(loss)) ?? [];
        context.report({
          ...place,
          severity: targets.length > 0 ? 'error' : 'warning',
          message: `${what} is rejected by ${listOf([...by], Infinity)}, ${consequence}.`,
          remedy: rule.remedy,
        });
      }
    },
  });
}

function chooseClients(targets: readonly unknown[]): Client[] {
  if (targets.length === 0) return [...clients.values()].filter(({ byDefault }) => byDefault);
  return targets.map((name) => {
    const client = clients.get(String(name));
    if (client) return client;
    throw new McpwardError(`"${String(name)}" is not a portability target.`, {
      remedy: `Choose from ${portabilityTargets.join(', ')}.`,
    });
  });
}

interface Rejection {
  construct: Construct;
  by: Set<string>;
  losses: Set<Loss>;
}

/** One for each construct, however many clients reject it. */
function rejections<Name extends keyof Limits>(
  name: Name,
  rule: PortabilityRule<Name>,
  chosen: readonly Client[],
  context: RuleContext,
): Iterable<Rejection> {
  const found = new Map<string, Rejection>();
  for (const { label, limits } of chosen) {
    const limit = limits[name];
    if (!limit) continue;
    for (const construct of rule.find(context, limit)) {
      const key = JSON.stringify([construct.subject, construct.pointer, construct.what]);
      const rejection = found.get(key) ?? { construct, by: new Set(), losses: new Set() };
      rejection.by.add(label);
      rejection.losses.add(limit.loses);
      found.set(key, rejection);
    }
  }
  return found.values();
}

function whoRejects(name: keyof Limits): string {
  const entries = [...clients].flatMap(([target, { limits, byDefault }]) => {
    const limit = limits[name];
    if (!limit) return [];
    return `\`${target}\` (${limit.evidence}, ${limit.asOf}${byDefault ? ', on by default' : ''})`;
  });
  return (
    `Checked for ${listOf(entries, Infinity)}. ` +
    'It fails the run for a client named in `checks.portability.targets`.'
  );
}
