import { fstatSync, writeFileSync } from 'node:fs';
import { isatty } from 'node:tty';

/** Watches all that is written to stdout and stderr. Gives a function that says why some of it was lost. */
export function watchOutput(): () => Error | undefined {
  let loss: Error | undefined;
  const note = (error: NodeJS.ErrnoException): void => {
    // A reader such as `head` may stop early, and that changes no verdict.
    if (error.code !== 'EPIPE') loss ??= error;
  };
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', note);
    const stats = fstatSync(stream.fd);
    if (!stats.isFile() && (!stats.isCharacterDevice() || isatty(stream.fd))) continue;
    // To a file Node writes once, and does not notice if only a part fits.
    stream._write = (chunk: Buffer, _, done) => {
      try {
        writeFileSync(stream.fd, chunk);
      } catch (error) {
        note(error as Error);
        return done(error as Error);
      }
      done();
    };
  }
  return () => loss;
}
