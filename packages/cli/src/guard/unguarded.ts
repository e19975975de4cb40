import { readClientConfig } from '@mcpward/clients';
import { whyUnguarded } from '@mcpward/clients/internal';
import { couldNotCheck, unguardedRule } from '@mcpward/gate/internal';
import { McpwardError, type Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { serverNamed, type Project } from '../project';
import { clientConfigsOf, lockNamesIn, readOptionsOf } from './client-configs';

/** A finding for each entry of a server in question, in every client config of the project. */
export async function findUnguarded(
  project: Project,
  isInQuestion: (name: string) => boolean,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const lockNameOf = await lockNamesIn(project);
  for (const file of await clientConfigsOf(project)) {
    const entries = await readClientConfig(file, readOptionsOf(project)).catch((error: unknown) => {
      if (!(error instanceof McpwardError)) throw error;
      findings.push(couldNotCheck(unguardedRule, '', error));
      return [];
    });
    for (const entry of entries) {
      const { kind, written, location } = entry;
      const name = lockNameOf(entry);
      const { skip, allow, deny } = serverNamed(project, name).settings;
      if (kind === 'disabled' || kind === 'blank' || skip !== undefined || !isInQuestion(name))
        continue;
      const reason = whyUnguarded(written);
      const loss = (allow ?? deny) ? `, so \`${deny ? 'deny' : 'allow'}\` has no effect` : '';
      findings.push(
        reason
          ? createFinding('fault', unguardedRule, name, {
              message: `${reason}${loss}.`,
              location,
              remedy: 'Run `mcpward wrap`.',
            })
          : createFinding('pass', unguardedRule, name, {
              message: 'Its client starts the guard.',
              location,
            }),
      );
    }
  }
  return findings;
}
