import type { FactName, Finding, Rule, RuleContext } from '@mcpward/model';
import { needsOf } from '@mcpward/model/internal';
import { redactorOf } from '../pin/redact';
import { extensionRules } from '../rules';
import { servedSkill } from '../rules/extension/served-skill';
import { skillsOf } from './served-skills';

/** No server can serve these. */
const aboutPlugins = /^extension\/(?:manifest|marketplace|unpinned-source|version-not-bumped)$/;

/** The rules for a server, with those for extensions reading its skills. A rule that both have reads both. */
export function withSkillRules(serverRules: readonly Rule[]): Rule[] {
  const rules = new Map(serverRules.map((rule) => [rule.id, rule]));
  for (const rule of extensionRules) {
    if (needsOf(rule).join() !== 'extension' || aboutPlugins.test(rule.id)) continue;
    const own = rules.get(rule.id);
    rules.set(rule.id, {
      ...(own ?? { ...rule, needs: 'contract' }),
      async check(context) {
        await own?.check(context);
        await rule.check(onSkills(context));
      },
    });
  }
  return [...rules.values(), servedSkill];
}

function onSkills(context: RuleContext<FactName>): RuleContext<FactName> {
  const skills = context.derive(skillsOf);
  const { extension } = skills;
  const redact = redactorOf(extension);
  return {
    ...context,
    extension,
    report(finding) {
      const subject = finding.subject && skills.subjectAt(finding.subject.name);
      context.report({ ...redact(finding as Finding), subject });
    },
  };
}
