import { closeSync, fstatSync, mkdirSync, openSync, readSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { McpwardError, messageOf } from '@mcpward/model';
import type { Redact } from '../json';
import { formatRecordedCall, type RecordedCall } from './format';

export interface Recorder {
  record: (call: RecordedCall) => void;
  close: () => void;
}

/** Appends to a recording. Each call is one write, so several processes can share the file. */
export function openRecorder(file: string, options: { redact?: Redact } = {}): Recorder {
  try {
    mkdirSync(dirname(file), { recursive: true });
    const descriptor = openSync(file, 'a+', 0o600);
    if (endsMidLine(descriptor)) writeFileSync(descriptor, '\n');
    return {
      record: (call) => writeFileSync(descriptor, formatRecordedCall(call, options)),
      close: () => closeSync(descriptor),
    };
  } catch (cause) {
    throw new McpwardError(`Cannot record to ${file}: ${messageOf(cause)}.`, { cause });
  }
}

function endsMidLine(descriptor: number): boolean {
  const { size } = fstatSync(descriptor);
  const last = Buffer.from('\n');
  if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
  return last.toString() !== '\n';
}
