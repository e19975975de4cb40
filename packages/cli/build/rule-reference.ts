import { familyOf } from '@mcpward/gate/internal';
import { compareText, type RuleInfo } from '@mcpward/model';

const families: Record<string, string> = {
  drift: 'Changes since the lockfile. [Classification](classification.md) explains the classes.',
  security:
    'Poisoned text, and what [extensions](extensions.md) run. See [the scanner](scanner.md) for what it reads and what it misses.',
  extension: 'Whether clients can load an [extension](extensions.md) as its author meant.',
  collision: 'Tools that a model could confuse, on one server or across several.',
  flow: 'Honest tools that together can be made to leak. See [flows](flows.md).',
  compliance:
    'The protocol. A rule runs only where the revision, the transport and the capabilities make it apply. A broken MUST fails and a broken SHOULD warns.',
  errors:
    'Protocol errors against tool errors. Invalid arguments go only to read-only tools and to those in `checks.errors.tools`.',
  schema: 'Names, descriptions, hints and the validity of schemas.',
  portability:
    'Valid schemas and names that real clients reject. `checks.portability.targets` chooses clients, and makes their limits fail.',
  identity: 'What is behind the contract. See [identity](identity.md).',
  behavioral: 'The assertions of [suites](suites.md).',
  latency: 'Budgets, set under `checks.latency`. See [suites](suites.md).',
  calls: 'Calls that [the guard](guard.md) recorded.',
  config: 'The config itself.',
};

/** The page that lists every rule, by family. */
export function ruleReference(rules: readonly RuleInfo[]): string {
  const stray = rules.find(({ id }) => !(familyOf(id) in families));
  if (stray) throw new Error(`The family of ${stray.id} has no introduction.`);
  return [
    '<!-- Written by `npm run generate`, from the rules. -->',
    '# Rules',
    '`mcpward explain ID` prints the same help. To change a severity or excuse a finding, see [policy](config.md#policy).',
    Object.keys(families)
      .map((family) => `[${family}](#${family})`)
      .join(' · '),
    ...Object.entries(families).flatMap(([family, introduction]) => [
      `## ${family}`,
      introduction,
      ...rules
        .filter(({ id }) => familyOf(id) === family)
        .sort((a, b) => compareText(a.id, b.id))
        .flatMap(describe),
    ]),
  ].join('\n\n');
}

function describe({ id, severity, summary, help, owasp }: RuleInfo): string[] {
  const facts = [severity, ...(owasp ? [`OWASP ${owasp}`] : [])].join(', ');
  return [`### \`${id}\``, `${summary} (${facts})`, help];
}
