import { maskVolatile, sameContract } from '@mcpward/canonicalize/internal';
import { captureContract } from '@mcpward/client-probe';
import type { Contract } from '@mcpward/model';
import { MaskedContract } from '@mcpward/secrets';
import { judge } from '../policy/judge';
import { notice, type Observed } from '../policy/observed';
import type { Project } from '../project';
import { policyOf } from '../report/build-report';
import { unstableRule } from '../rules/own-rules';
import type { LiveServer } from '../servers/visit';
import { observeChange } from './changes';

/** Starts the server again and says what varies. What would fail every `diff` is an error. */
export async function checkStability(
  project: Project,
  live: LiveServer,
  first: Contract,
): Promise<Observed[]> {
  const { server, launch, connection } = live;
  live.showActivity('starting again');
  // A server may hold a port or a file that its second copy needs.
  await connection.close();
  const sent = await captureContract(launch.target, launch.options);
  const second = maskVolatile(
    new MaskedContract(sent, launch.secrets).stored,
    server.settings.volatile,
  );
  if (sameContract(first, second)) return [];

  const { diffContracts } = await import('@mcpward/classifier');
  const policy = policyOf(project);
  return diffContracts(first, second)
    .filter((change) => change.class !== 'resources_changed')
    .map((change) => {
      const observed = observeChange(server.name, change);
      const { subject, pointer, expected, actual } = observed.finding;
      return notice(
        judge(observed, policy)?.status === 'fail' ? 'error' : 'fault',
        unstableRule,
        server.name,
        {
          subject,
          pointer,
          expected,
          actual,
          message: `The contract is unstable. Between two starts: ${change.message}`,
          remedy:
            'Mask text that varies with `volatile`, or wait for late tools with `timeouts.settle_ms`.',
        },
      );
    });
}
