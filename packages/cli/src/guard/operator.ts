import { resolve } from 'node:path';
import { Operator } from '@mcpward/guard/internal';
import { formatConsole } from '@mcpward/reporters';
import { maskMembers, type Secrets } from '@mcpward/secrets';
import { openRecorder } from '@mcpward/suites/internal';
import { tellFailure } from '../report/failure';
import { styleOf, tell } from '../terminal/output';

export interface OperatorFlags {
  log?: string;
  record?: string;
  observe?: boolean;
}

/** Wires the guard's operator to stderr, the secrets and the recording. */
export function openOperator(
  server: string,
  secrets: Secrets,
  { log, record, observe }: OperatorFlags,
): Operator {
  const recorder = record ? openRecorder(resolve(record), { redact: secrets.mask }) : undefined;
  return new Operator({
    server,
    observe,
    log: log && resolve(log),
    recorder: recorder && {
      record: (tool, args) =>
        recorder.record({ server, tool: secrets.maskCredentials(tool), arguments: args }),
      close: () => recorder.close(),
    },
    mask: {
      sentence: secrets.mask,
      diagnostics: secrets.maskDiagnostics,
      entry: (entry) => maskMembers(entry, secrets),
    },
    print: {
      line: tell,
      failure: tellFailure,
      report: (report) => process.stderr.write(formatConsole(report, styleOf(process.stderr))),
    },
  });
}
