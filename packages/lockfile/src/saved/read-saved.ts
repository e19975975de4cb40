import { parseJson, readText } from '@mcpward/files';
import type { Contract } from '@mcpward/model';
import type { Lockfile } from '../lockfile';
import { isLockfile, toLockfile } from '../read';
import { toContract } from './contract';

export type Saved =
  { kind: 'lockfile'; lockfile: Lockfile } | { kind: 'contract'; contract: Contract };

/** Reads a lockfile or a saved contract. Valid JSON that is neither gives a `NotAContractError`. */
export async function readSaved(path: string): Promise<Saved> {
  const text = await readText(path);
  const value = await parseJson(text, path).catch(async (error: unknown) => {
    const { parseTranscript } = await import('./transcript');
    const messages = parseTranscript(text);
    if (messages) return messages;
    throw error;
  });
  return isLockfile(value)
    ? { kind: 'lockfile', lockfile: await toLockfile(value, text, path) }
    : { kind: 'contract', contract: toContract(value, path) };
}
