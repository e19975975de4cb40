import { resolve } from 'node:path';
import type { GuardEvent } from '@mcpward/guard';
import { listOf, McpwardError, messageOf, type Report, type Subject } from '@mcpward/model';
import { formatConsole } from '@mcpward/reporters/internal/console';
import { maskMembers } from '@mcpward/secrets';
import { openRecorder, type Recorder } from '@mcpward/suites/internal/recording';
import type { Project } from '../project';
import { tellFailure } from '../report/failure';
import { styleOf, tell } from '../terminal/output';
import { openEventLog, type LogEntry } from './event-log';
import { StderrRelay } from './stderr-relay';

export interface OperatorOptions {
  log?: string;
  record?: string;
  observe?: boolean;
}

/** A server that floods its stdout must not flood the log too. */
const mostDropsShown = 20;

/** Everything that the guard tells a person: on stderr, in the log and in the recording. No secret gets past it. */
export class Operator {
  private readonly appendToLog: ((entry: LogEntry) => void) | undefined;
  private recorder: Recorder | undefined;
  private readonly serverStderr: StderrRelay;
  private drops = 0;
  private lastFailure: unknown;

  constructor(
    private readonly project: Project,
    private readonly server: string,
    private readonly options: OperatorOptions,
  ) {
    const { cwd, secrets } = project;
    const { log, record } = options;
    if (log) this.appendToLog = openEventLog(resolve(cwd, log), server);
    if (record) this.recorder = openRecorder(resolve(cwd, record), { redact: secrets.mask });
    this.serverStderr = new StderrRelay(secrets);
  }

  readonly onEvent = (event: GuardEvent): void => {
    switch (event.type) {
      case 'stderr':
        this.serverStderr.write(event.chunk);
        break;
      case 'call':
        this.record(event.tool, event.arguments);
        break;
      case 'check-failed':
        this.checkFailed(event.error);
        break;
      case 'judged':
        this.judged(event.withheld);
        break;
      case 'refused':
        this.refused(event.subject);
        break;
      case 'dropped':
        this.dropped(event.reason);
    }
  };

  /** Whether the latest check could not be made. */
  get couldNotCheck(): boolean {
    return this.lastFailure !== undefined;
  }

  started(): void {
    if (process.stdin.isTTY)
      this.note('waiting for an MCP client on stdin. To set one up, add --print-config.');
  }

  compared(report: Report): void {
    const results = report.results.filter(({ status, note }) => status !== 'pass' || note);
    const hasNews = results.some(({ status }) => status !== 'skip');
    if (hasNews) process.stderr.write(formatConsole(report, styleOf(process.stderr)));
    const nextSteps = hasNews ? report.nextSteps : [];
    // A report is masked already.
    this.append({ event: 'compared', summary: report.summary, results, nextSteps });
  }

  refusedToStart(): void {
    this.note('refused to start, since a change fails and --strict is set.', {
      event: 'refused-to-start',
    });
  }

  failed(error: unknown): void {
    if (error !== this.lastFailure) this.explain('failed', error);
  }

  close(): void {
    this.serverStderr.end();
    this.recorder?.close();
  }

  private judged(withheld: Subject[]): void {
    this.lastFailure = undefined;
    if (withheld.length === 0) return;
    const verb = this.options.observe ? 'would withhold' : 'withholding';
    this.note(`${verb} ${listOf(withheld.map(describe), 10)}.`, {
      event: 'withheld',
      subjects: withheld,
    });
  }

  private refused(subject: Subject): void {
    this.note(`refused a request for ${describe(subject)}.`, { event: 'refused', subject });
  }

  private dropped(reason: string): void {
    if (++this.drops > mostDropsShown) return;
    this.note(`dropped output of the server, as ${reason}`, { event: 'dropped', reason });
  }

  /** A check that keeps failing in the same way is told once. */
  private checkFailed(error: Error): void {
    const isRepeat = this.couldNotCheck && messageOf(this.lastFailure) === error.message;
    this.lastFailure = error;
    if (isRepeat) return;
    this.note(
      `the server could not be checked${this.options.observe ? '' : ', so nothing is served'}.`,
    );
    this.explain('check-failed', error);
  }

  private explain(event: string, error: unknown): void {
    const { remedy, evidence, location }: Partial<McpwardError> =
      error instanceof McpwardError ? error : {};
    const mask = this.project.secrets.maskDiagnostics;
    const message = mask(messageOf(error));
    const details = { remedy: remedy && mask(remedy), evidence: evidence && mask(evidence) };
    tellFailure(new McpwardError(message, { ...details, location }));
    this.log({ event, message });
  }

  private record(tool: string, args: unknown): void {
    const { server, project } = this;
    try {
      this.recorder?.record({
        server,
        tool: project.secrets.maskCredentials(tool),
        arguments: args,
      });
    } catch (error) {
      this.recorder = undefined;
      this.note(`stopped recording: ${messageOf(error)}.`, { event: 'recording-stopped' });
    }
  }

  private note(sentence: string, entry?: LogEntry): void {
    tell(this.project.secrets.mask(`mcpward guard: ${sentence}`));
    if (entry) this.log(entry);
  }

  private log(entry: LogEntry): void {
    this.append(maskMembers(entry, this.project.secrets));
  }

  private append(entry: LogEntry): void {
    try {
      this.appendToLog?.(entry);
    } catch (error) {
      this.note(`cannot write the log: ${messageOf(error)}.`);
    }
  }
}

function describe({ kind, name }: Subject): string {
  return `${kind === 'resourceTemplate' ? 'template' : kind} "${name}"`;
}
