import { decodeText, JsonError, parseJson, readChunks } from '@mcpward/files';
import { asArray, asObject, McpwardError } from '@mcpward/model';
import { mayBeRounded, nestsTooDeep } from '@mcpward/model/internal';
import { formatRecordedCall, recordingVersion, type RecordedCall } from './format';

export interface ReadCall extends RecordedCall {
  line: number;
  /** Points at the arguments that had a secret taken out. */
  masked: string[];
  /** The call may have been written by a release that rounded numbers. */
  rounded: boolean;
}

export interface Recording<Call> {
  file: string;
  calls: Call[];
  /** The lines whose writer was stopped before their end. */
  cutOff: number[];
}

const lineStart = '{"recordingVersion":';

/** Reads a line at a time, and holds only what `keep` makes of each call. */
export async function readRecording<Call>(
  file: string,
  keep: (call: ReadCall) => Call,
): Promise<Recording<Call>> {
  const recording: Recording<Call> = { file, calls: [], cutOff: [] };
  let line = 0;
  const readRow = async (row: string): Promise<void> => {
    line++;
    for (const part of await partsOf(textOf(row, file).trim(), line)) {
      if (isCutOff(part)) recording.cutOff.push(line);
      else recording.calls.push(keep(callIn(part, { file, line })));
    }
  };
  let unended = '';
  const isPresent = await readChunks(file, async (chunk) => {
    const rows = (unended + chunk.toString('latin1')).split(/\r?\n/);
    unended = rows.pop() ?? '';
    for (const row of rows) await readRow(row);
  });
  if (!isPresent) {
    throw new McpwardError('The recording does not exist.', {
      location: { file },
      remedy: 'Make one with `mcpward guard --record FILE`.',
    });
  }
  await readRow(unended);
  return recording;
}

/** A row has a character for each byte. A writer may be stopped inside a UTF-8 character, so each call is decoded by itself. */
function textOf(row: string, file: string): string {
  if (!/[\x80-\xff]/.test(row)) return row;
  return row
    .split(/(?=\{"recordingVersion":)/)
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

/** A line that is damaged in another way was edited, and must not drop out unseen. */
function isCutOff({ text, error }: Part): boolean {
  return error?.isCutShort === true && lineStart.startsWith(text.slice(0, lineStart.length));
}

function callIn({ value, error }: Part, { file, line }: { file: string; line: number }): ReadCall {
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
  return {
    server: typeof server === 'string' ? server : undefined,
    tool,
    arguments: args,
    masked: asArray(masked).map(String),
    line,
    rounded: asObject(value).exactNumbers !== true && mayBeRounded(args),
  };
}
