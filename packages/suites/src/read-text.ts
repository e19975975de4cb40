import { readFile, stat } from 'node:fs/promises';
import { McpwardError, messageOf } from '@mcpward/model';
import { codeOf, limits } from '@mcpward/model/internal';

/** A file's text without its byte order mark, or `undefined` if there is no such file. */
export async function readText(file: string): Promise<string | undefined> {
  try {
    const { size } = await stat(file);
    if (size > limits.bytes) throw new Error(`it is over the limit of ${limits.bytes >> 20} MiB`);
    return new TextDecoder().decode(await readFile(file));
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT') return undefined;
    throw new McpwardError(`Cannot read ${file}: ${messageOf(cause)}.`, {
      location: { file },
      cause,
    });
  }
}
