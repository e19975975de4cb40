import { parseCleanJson, parseJson, readText } from '@mcpward/files';
import type { Contract } from '@mcpward/model';
import type { Lockfile } from '../lockfile';
import { isLockfile, toLockfile } from '../read';
import { toContract } from './contract';

export type Saved =
  { kind: 'lockfile'; lockfile: Lockfile } | { kind: 'contract'; contract: Contract };

/** Reads a lockfile or a saved contract. Valid JSON that is neither gives a `NotAContractError`. */
export async function readSaved(path: string): Promise<Saved> {
  const text = await readText(path);
  const value = await parseJson(text, path).catch((error: unknown) => {
    const messages = parseTranscript(text);
    if (messages) return messages;
    throw error;
  });
  return isLockfile(value)
    ? { kind: 'lockfile', lockfile: await toLockfile(value, text, path) }
    : { kind: 'contract', contract: toContract(value, path) };
}

/** The messages in a server's redirected stdout, one a line, or in an event stream saved by curl. */
function parseTranscript(text: string): unknown[] | undefined {
  const messages = text
    .split(/\r\n?|\n/)
    .filter((line) => !/^(?:event|id|retry|):/.test(line))
    .map((line) => line.replace(/^data:/, '').trim())
    .filter((line) => line !== '');
  const values: unknown[] = [];
  for (const message of messages) {
    const value = parseCleanJson(message);
    if (value === undefined) return undefined;
    values.push(value);
  }
  return values.length > 0 ? values : undefined;
}
