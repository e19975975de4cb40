import { asArray, asObject, McpwardError } from '@mcpward/model';
import { mayBeRounded, nestsTooDeep } from '@mcpward/model/internal';
import { parseJsonc } from '../parse-jsonc';
import { readText } from '../read-text';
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
  const text = await readText(file);
  if (text === undefined) {
    throw new McpwardError('The recording does not exist.', {
      location: { file },
      remedy: 'Make one with `mcpward guard --record FILE`.',
    });
  }
  const recording: Recording = { file, calls: [], cutOff: [] };
  for (const [index, row] of text.split('\n').entries()) {
    for (const part of partsOf(row.trim())) readCall(part, index + 1, recording);
  }
  return recording;
}

type Part = ReturnType<typeof parseJsonc> & { text: string };

/** A writer that follows one that was stopped can leave two calls on a line. */
function partsOf(row: string): Part[] {
  if (row === '' || row.startsWith('//')) return [];
  const parse = (text: string): Part => ({ text, ...parseJsonc(text) });
  const whole = parse(row);
  return whole.error ? row.split(/(?=\{"recordingVersion":)/).map(parse) : [whole];
}

function readCall({ text, value, error }: Part, line: number, recording: Recording): void {
  const { file, calls, cutOff } = recording;
  // A line that is damaged in another way was edited, and must not drop out unseen.
  if (error?.endsEarly && lineStart.startsWith(text.slice(0, lineStart.length))) {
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
    throw new McpwardError(
      `Line ${line} is not ${error ? `JSON: ${error.code}` : 'a recorded call'}.`,
      {
        remedy: `Each line is one JSON object, such as ${formatRecordedCall({ tool: 'search', arguments: {} }).trim()}.`,
        location: { file, line },
      },
    );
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
