import { maskVolatile, sameContract } from '@mcpward/canonicalize/internal';
import { captureContract } from '@mcpward/client-probe';
import { changeFinding, decide } from '@mcpward/gate/internal';
import type { Contract, Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { MaskedContract } from '@mcpward/secrets';
import type { Project } from '../project';
import { unstableRule } from '../rules/own-rules';
import type { LiveServer } from '../servers/visit';

/** Starts the server again and says what varies. What would fail every `diff` is an error. */
export async function checkStability(
  { config }: Project,
  live: LiveServer,
  first: Contract,
): Promise<Finding[]> {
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
  const findings = diffContracts(first, second)
    .filter((change) => change.class !== 'resources_changed')
    .map((change) => changeFinding(server.name, change));
  const { failing } = decide({ findings }, { policy: config });
  return findings.map((finding) => {
    const { subject, pointer, expected, actual, message } = finding;
    return createFinding(failing.has(finding) ? 'error' : 'fault', unstableRule, server.name, {
      ...{ subject, pointer, expected, actual },
      message: `The contract is unstable. Between two starts: ${message}`,
      remedy:
        'Mask text that varies with `volatile`, or wait for late tools with `timeouts.settle_ms`.',
    });
  });
}
