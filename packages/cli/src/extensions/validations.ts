import type { Collector, Extension, Validation } from '@mcpward/model';
import type { Project } from '../project';

/** Asks the validators that the config lists, if it lists any. */
export function validationsOf(
  { config, root, env }: Project,
  extension: Extension,
): Collector<Validation[]> | undefined {
  const versions = config.checks?.extensions?.claude_code ?? [];
  if (versions.length === 0) return undefined;
  return async () => {
    const { validateWithClaudeCode } = await import('@mcpward/extensions/vendor');
    return validateWithClaudeCode(extension, versions, { root, env });
  };
}
