import { fstatSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { replaceFile } from '@mcpward/files';
import { inert } from '@mcpward/reporters/internal';

export interface Style {
  color: boolean;
  width?: number;
}

/** Colour on a terminal, unless `NO_COLOR` or `FORCE_COLOR` says otherwise. */
export function styleOf(stream: NodeJS.WriteStream): Style {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const width = stream.isTTY ? stream.columns : undefined;
  if (NO_COLOR) return { color: false, width };
  if (FORCE_COLOR) return { color: FORCE_COLOR !== '0', width };
  return { color: stream.isTTY && TERM !== 'dumb', width };
}

/** Resolves once the text is handed over, so that exiting cannot cut a slow pipe short. */
export function write(stream: NodeJS.WriteStream, text: string): Promise<void> {
  return new Promise((resolve) => stream.write(text, () => resolve()));
}

/** Replaces a file. One that is stdout or stderr by another name, as `/dev/stdout` is, is added to. */
export async function save(file: string, text: string): Promise<void> {
  const target = await stat(file, { bigint: true }).catch(() => undefined);
  const stream = [process.stdout, process.stderr].find(({ fd }) => {
    const { dev, ino } = fstatSync(fd, { bigint: true });
    return target?.dev === dev && target.ino === ino;
  });
  await (stream ? write(stream, text) : replaceFile(file, text));
}

/** A line for the person at the terminal. It goes to stderr, so that stdout holds only the report. */
export function tell(line: string): void {
  process.stderr.write(`${inert(line)}\n`);
}
