import { stringifyJson, toPointer } from '@mcpward/model';
import { isContainer, mayBeRounded } from '@mcpward/model/exact-json';
import type { Redact } from '../json';

export interface RecordedCall {
  /** The server's name in the config. */
  server?: string;
  tool: string;
  arguments: unknown;
}

// Every line carries the version, so recordings can be joined, split and edited as plain text.
export const recordingVersion = 1;

/** One line of a recording, with its line end. */
export function formatRecordedCall(
  call: RecordedCall,
  { redact }: { redact?: Redact } = {},
): string {
  const args = call.arguments ?? {};
  const safe = redact ? redact(args) : args;
  const masked = pointersToChanges(args, safe, []);
  const line = { recordingVersion, server: call.server, tool: call.tool, arguments: safe };
  // Without this, a reader has to allow for a release that rounded numbers.
  const exactNumbers = mayBeRounded(safe) || undefined;
  return `${stringifyJson({ ...line, ...(masked.length > 0 && { masked }), exactNumbers })}\n`;
}

function pointersToChanges(before: unknown, after: unknown, path: string[]): string[] {
  if (before === after) return [];
  if (!isContainer(after)) return [toPointer(path)];
  const originals = new Map<string, unknown>(Object.entries(before ?? {}));
  return Object.entries(after).flatMap(([key, child]) =>
    pointersToChanges(originals.get(key), child, [...path, key]),
  );
}
