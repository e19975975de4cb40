import { decodeText, JsonError, parseJson, readBytesIfPresent } from '@mcpward/files';
import { asArray, asObject, McpwardError } from '@mcpward/model';
import { mayBeRounded, nestsTooDeep } from '@mcpward/model/internal';
import { formatRecordedCall, recordingVersion, type RecordedCall } from './format';

export interface Recording {
  file: string;
  /**
   * `masked` points at the arguments that had a secret taken out. A `rounded` call may have been
   * written by a release that rounded numbers.
   */
  calls: (RecordedCall & { line: number; masked: string[]; rounded?: true })[];
  /** The lines whose writer was stopped before their end. */
  cutOff: number[];
}

const lineStart = '{"recordingVersion":';

export async function readRecording(file: string): Promise<Recording> {
  const bytes = await readBytesIfPresent(file);
  if (bytes === undefined) {
    throw new McpwardError('The recording does not exist.', {
      location: { file },
      remedy: 'Make one with `mcpward guard --record FILE`.',
    });
  }
  const recording: Recording = { file, calls: [], cutOff: [] };
  for (const [index, row] of textOf(bytes, file).split('\n').entries()) {
    const line = index + 1;
    for (const part of await partsOf(row.trim(), line)) readCall(part, line, recording);
  }
  return recording;
}

/** A writer may be stopped inside a character, so each call's bytes are decoded by themselves. */
function textOf(bytes: Buffer, file: string): string {
  return bytes
    .toString('latin1')
    .split(/(?=\r?\n|\{"recordingVersion":)/)
    .map((call) => decodeText(Buffer.from(call, 'latin1'), file, { mayBeCut: true }))
    .join('');
}

interface Part {
  text: string;
  value?: unknown;
  error?: JsonError;
}

/** A writer that follows one that was stopped can leave two calls on a line. */
async function partsOf(row: string, line: number): Promise<Part[]> {
  if (row === '' || row.startsWith('//')) return [];
  const parse = async (text: string): Promise<Part> => {
    try {
      return { text, value: await parseJson(text, `Line ${line}`) };
    } catch (error) {
      if (error instanceof JsonError) return { text, error };
      throw error;
    }
  };
  const whole = await parse(row);
  return whole.error ? Promise.all(row.split(/(?=\{"recordingVersion":)/).map(parse)) : [whole];
}

function readCall({ text, value, error }: Part, line: number, recording: Recording): void {
  const { file, calls, cutOff } = recording;
  // A line that is damaged in another way was edited, and must not drop out unseen.
  if (error?.isCutShort && lineStart.startsWith(text.slice(0, lineStart.length))) {
    cutOff.push(line);
    return;
  }
  const { recordingVersion: version, server, tool, arguments: args = {}, masked } = asObject(value);
  if (typeof version === 'number' && version !== recordingVersion) {
    throw new McpwardError(
      `The file has recordingVersion ${version}, and this mcpward reads ${recordingVersion}.`,
      {
        remedy: 'Upgrade mcpward.',
        location: { file, line },
      },
    );
  }
  if (version !== recordingVersion || typeof tool !== 'string' || nestsTooDeep(args)) {
    throw new McpwardError(error?.message ?? `Line ${line} is not a recorded call.`, {
      remedy: `Each line is one JSON object, such as ${formatRecordedCall({ tool: 'search', arguments: {} }).trim()}.`,
      location: { file, line },
    });
  }
  calls.push({
    ...(typeof server === 'string' && { server }),
    tool,
    arguments: args,
    masked: asArray(masked).map(String),
    line,
    ...(asObject(value).exactNumbers !== true && mayBeRounded(args) && { rounded: true }),
  });
}
