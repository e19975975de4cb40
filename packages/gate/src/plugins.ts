import { asObject, isObject, McpwardError, parsePointer, type Rule } from '@mcpward/model';
import { factNames } from '@mcpward/model/internal';
import { isOn, ownSettings, settingsOf, type Locate, type Policy } from './settings';

/** A plugin's rules. It may be plain JavaScript, so this throws unless each has the form of one. */
export function rulesOf(plugin: unknown): Rule[] {
  const { name, rules } = asObject(plugin);
  if (typeof name !== 'string') throw new TypeError('it has no "name"');
  if (!Array.isArray(rules)) throw new TypeError('it has no list of "rules"');
  return rules.map((rule: unknown, index) => {
    assertRule(rule, index);
    return rule;
  });
}

function assertRule(candidate: unknown, index: number): asserts candidate is Rule {
  const {
    id,
    severity,
    summary,
    help,
    needs = 'contract',
    optionsSchema = {},
    check,
  } = asObject(candidate);
  if (typeof id !== 'string' || !/^[\w@][\w./-]*\/[\w.-]+$/.test(id)) {
    throw new TypeError(`rules[${index}] needs an id such as "acme/needs-title"`);
  }
  const facts: unknown[] = Object.keys(factNames);
  const needed: unknown[] = [needs].flat();
  const requirements: [boolean, string][] = [
    [
      severity === 'error' || severity === 'warning' || severity === 'info',
      'a "severity" of error, warning or info',
    ],
    [typeof summary === 'string', 'a "summary"'],
    [typeof help === 'string', 'a "help" text'],
    [
      needed.length > 0 && needed.every((fact) => facts.includes(fact)),
      `a "needs" from among ${facts.join(', ')}`,
    ],
    [isObject(optionsSchema), 'a JSON Schema as its "optionsSchema"'],
    [typeof check === 'function', 'a "check" function'],
  ];
  const unmet = requirements.find(([isMet]) => !isMet);
  if (unmet) throw new TypeError(`${id} must have ${unmet[1]}`);
}

/** Throws if a rule that is on for one of these servers would get options that its schema forbids. */
export async function checkOptions(
  rules: readonly Rule[],
  names: readonly string[],
  { policy = {}, locate }: { policy?: Policy; locate?: Locate },
): Promise<void> {
  for (const name of names) {
    const settings = settingsOf(policy, name);
    for (const { id, optionsSchema } of rules) {
      const { options } = asObject(settings.rules?.[id]);
      if (!optionsSchema || !isOn(id, settings) || !(options ?? optionsSchema.required)) continue;
      const { createValidator } = await import('@mcpward/schema/internal');
      const validation = createValidator(optionsSchema)(options ?? {});
      if (validation.verdict === 'valid') continue;

      const [problem] = validation.verdict === 'invalid' ? validation.problems : [];
      const keys = parsePointer(problem?.pointer ?? '');
      const path = ['rules', id, 'options', ...keys];
      const own = ownSettings(policy, name);
      const ownOptions = asObject(own.settings.rules?.[id]).options;
      const isOwn = isObject(ownOptions) && keys.slice(0, 1).every((key) => key in ownOptions);
      const place = isOwn ? [...own.path, ...path] : path;
      throw new McpwardError(
        `${place.join('.')} ${problem?.message ?? "cannot be checked against the rule's schema"}.`,
        {
          location: locate?.(place),
          remedy: `Correct the options. \`mcpward explain ${id}\` has the rule's help.`,
        },
      );
    }
  }
}
