import { parseJson, readTextIfPresent, replaceFile } from '@mcpward/files';
import { isObject, McpwardError, type JsonObject } from '@mcpward/model';
import { mayBeRounded, nestsTooDeep } from '@mcpward/model/exact-json';
import { embeddedJson } from '../embedded-json';
import { sortedJson } from '../json';

const goldenVersion = 1;
const remedy =
  'Restore it from version control, or write it anew with `mcpward run --update-golden`.';

export interface Golden {
  reply: JsonObject;
  /** Whether it may have been written by a release that rounded numbers. */
  rounded: boolean;
}

/**
 * The reply that a golden file holds, or `undefined` if there is no such file. A protocol error is
 * held as `{ error }`. A file with no version is a plain result.
 */
export async function readGolden(file: string): Promise<Golden | undefined> {
  const text = await readTextIfPresent(file);
  if (text === undefined) return undefined;
  const stored = await parse(text, file);
  const damaged = (message: string): McpwardError =>
    new McpwardError(message, { remedy, location: { file } });
  if (!isObject(stored)) throw damaged(`${file} holds no reply.`);
  const { goldenVersion: version, reply, exactNumbers } = stored;
  if (version === undefined) return { reply: stored, rounded: needsExactMark(stored) };
  if (typeof version !== 'number') throw damaged(`The goldenVersion of ${file} is not a number.`);
  if (version !== goldenVersion) {
    throw new NewerGoldenError(
      `${file} has goldenVersion ${version}, and this mcpward reads ${goldenVersion}.`,
      { remedy: 'Upgrade mcpward.', location: { file } },
    );
  }
  if (!isObject(reply)) throw damaged(`${file} holds no reply.`);
  return { reply, rounded: exactNumbers !== true && needsExactMark(reply) };
}

/** A file that must not be overwritten, since it is not damaged. */
export class NewerGoldenError extends McpwardError {}

export async function writeGolden(file: string, reply: JsonObject): Promise<void> {
  const exactNumbers = needsExactMark(reply) || undefined;
  await replaceFile(file, `${sortedJson({ goldenVersion, exactNumbers, reply }, 2)}\n`);
}

/** Masking writes the JSON of a text block anew, so its numbers count too. */
function needsExactMark(reply: JsonObject): boolean {
  return mayBeRounded([reply, embeddedJson(reply)?.value]);
}

async function parse(text: string, file: string): Promise<unknown> {
  try {
    const value = await parseJson(text, file);
    return nestsTooDeep(value) ? undefined : value;
  } catch (error) {
    if (!(error instanceof McpwardError)) throw error;
    const { message, location } = error;
    throw new McpwardError(`${message} See line ${location?.line ?? 1}.`, { location, remedy });
  }
}
