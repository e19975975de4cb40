import { asArray, defineRule, groupBy, listOf, type Rule, type RuleContext } from '@mcpward/model';
import { clients } from '../../portability/clients';
import { optionsSchema, type PortabilityRule } from '../../portability/rule';

/** Few users find `targets` by themselves, so this tells what naming a client there would find. */
export function otherClients(rules: readonly PortabilityRule[]): Rule {
  return defineRule({
    id: 'portability/other-clients',
    severity: 'info',
    summary: 'No other known client would reject a tool.',
    help:
      'Only the limits of the most used APIs and SDKs are checked unasked. This note names each ' +
      'other client that would reject something, with the `portability/` rules that say what. It ' +
      'never fails. Name the clients that you use in `checks.portability.targets`, which shows ' +
      'each place, fails the run, and ends this note.',
    optionsSchema,
    async check(context) {
      if (asArray(context.options.targets).length > 0) {
        context.skip('The clients are named in `targets`.');
        return;
      }
      const rejections = await rejectionsOf(rules, context);
      if (rejections.length === 0) return;
      const parts = [...groupBy(rejections, ({ broken }) => broken.join(', '))].map(
        ([broken, alike]) =>
          `${listOf(
            alike.map(({ target }) => target),
            Infinity,
          )} (${broken})`,
      );
      const message = `Would be rejected by ${parts.join('; ')}. Set \`checks.portability.targets\` to see where.`;
      context.pass({ message, note: true });
    },
  });
}

interface Rejection {
  target: string;
  /** The names of the rules. */
  broken: string[];
}

async function rejectionsOf(
  rules: readonly PortabilityRule[],
  context: RuleContext,
): Promise<Rejection[]> {
  const rejections: Rejection[] = [];
  for (const [target, client] of clients) {
    const broken: string[] = [];
    for (const { name, find } of rules) {
      const limit = client.limits[name];
      // One that is checked by default has findings of its own.
      if (!limit || limit.byDefault) continue;
      const [first] = await find(context, client);
      if (first) broken.push(name);
    }
    if (broken.length > 0) rejections.push({ target, broken });
  }
  return rejections;
}
