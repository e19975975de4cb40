import { rulesNamedIn } from '../config/rules-named';
import type { Project } from '../project';
import { ownRules } from './own-rules';

/** Refuses a setting for an unknown rule, loading the rules only if the config names one of theirs. */
export async function checkRuleSettings(project: Project): Promise<void> {
  const ids = rulesNamedIn(project.config).map(({ id }) => id);
  if (ids.every((id) => ownRules.some((rule) => rule.id === id))) return;
  const { loadRules } = await import('./load-rules');
  await loadRules(project);
}
