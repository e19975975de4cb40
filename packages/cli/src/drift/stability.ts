import { maskVolatile } from '@mcpward/canonicalize/internal';
import { captureContract } from '@mcpward/client-probe';
import { instabilities } from '@mcpward/gate/internal';
import type { Contract, Finding } from '@mcpward/model';
import { MaskedContract } from '@mcpward/secrets';
import type { Project } from '../project';
import type { LiveServer } from '../servers/visit';

/** Starts the server again and says what varies. */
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
  return instabilities(server.name, first, second, config);
}
