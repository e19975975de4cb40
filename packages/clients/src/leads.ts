import { homedir } from 'node:os';
import { isFile } from '@mcpward/files';
import type { LaunchSettings } from './launch-settings';
import { readClientConfig } from './read';

interface Leads {
  /** The further files that it reads. */
  reads: string[];
  servers: { settings: LaunchSettings; variables: NodeJS.ProcessEnv }[];
  /** Whether an entry gave no server, and so may name files that are not told here. */
  isPartial: boolean;
}

/** All in a client config that can lead to a file. It stops at no mistake. */
export async function leadsIn(file: string, projectRoot: string): Promise<Leads> {
  const { env } = process;
  const reads: string[] = [];
  const onRead = (path: string): number => reads.push(path);
  // A server that is rejected today still has its files.
  const options = { env, home: homedir(), projectRoot, onRead, ignoresRefusals: true };
  // A pipe can be read only once, and that is for the command.
  const entries = isFile(file) ? await readClientConfig(file, options).catch(() => []) : [];
  const servers = entries
    .filter((entry) => entry.kind === 'server')
    .map(({ server, variables }) => ({ settings: server, variables: { ...env, ...variables } }));
  return { reads, servers, isPartial: servers.length < entries.length };
}
