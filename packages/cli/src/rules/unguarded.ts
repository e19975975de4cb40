import { levelOf, settingsOf, unguardedRule } from '@mcpward/gate/internal';
import type { Finding } from '@mcpward/model';
import { writtenEntries } from '../servers/entries';
import type { Project } from '../project';

/** The entries of client configs that start no guard. Only a project that asks for this loads the reader. */
export async function unguardedIn(project: Project): Promise<Finding[]> {
  const { config } = project;
  const isAskedFor = (name: string): boolean => {
    const settings = settingsOf(config, name);
    const level = levelOf(unguardedRule.id, settings);
    return level ? level !== 'off' : (settings.allow ?? settings.deny) !== undefined;
  };
  const names = ['', ...writtenEntries(config).map(({ name }) => name)];
  if (!names.some(isAskedFor)) return [];
  const { findUnguarded } = await import('../guard/unguarded');
  return findUnguarded(project, (name) => project.isSelected(name) && isAskedFor(name));
}
