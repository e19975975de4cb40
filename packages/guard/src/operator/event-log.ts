import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { McpwardError, messageOf, stringifyJson, type JsonObject } from '@mcpward/model';

export type LogEntry = JsonObject & { event: string };

const logVersion = 1;

/** Gives the function that appends to a JSON Lines log. It opens the file anew each time, so the log can be rotated. */
export function openEventLog(file: string, server: string): (entry: LogEntry) => void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, '');
  } catch (cause) {
    throw new McpwardError(`Cannot log to ${file}: ${messageOf(cause)}.`, { cause });
  }
  return (entry) => {
    const line = { logVersion, time: new Date().toISOString(), server, ...entry };
    appendFileSync(file, `${stringifyJson(line)}\n`);
  };
}
