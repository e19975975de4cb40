import { listOf, McpwardError, messageOf, type Report, type Subject } from '@mcpward/model';
import type { GuardEvent } from '../options';
import { openEventLog, type LogEntry } from './event-log';
import { StderrRelay } from './stderr-relay';

export interface OperatorOptions {
  server: string;
  observe?: boolean;
  /** The file of the event log. */
  log?: string;
  /** Keeps each call, without its secrets, until it throws. */
  recorder?: { record: (tool: string, args: unknown) => void; close: () => void };
  /** Each takes the secrets out. */
  mask: {
    sentence: (text: string) => string;
    /** For what a failing server said, where a secret may stand anywhere. */
    diagnostics: (text: string) => string;
    entry: (entry: LogEntry) => LogEntry;
  };
  print: {
    line: (text: string) => void;
    failure: (error: McpwardError) => void;
    report: (report: Report) => void;
  };
}

type ResultEvent = Extract<GuardEvent, { method: string }>;

/** Of a withheld result, where stderr is the only log. */
const longestShown = 64 * 1024;
/** A server that floods its stdout must not flood the log too. */
const mostDropsShown = 20;

/** Everything that the guard tells a person: on stderr, in the log and in the recording. No secret gets past it. */
export class Operator {
  private readonly appendToLog: ((entry: LogEntry) => void) | undefined;
  private recorder: OperatorOptions['recorder'];
  private readonly serverStderr: StderrRelay;
  private drops = 0;
  private lastFailure: unknown;

  constructor(private readonly options: OperatorOptions) {
    const { log, server, mask, print } = options;
    if (log) this.appendToLog = openEventLog(log, server);
    this.recorder = options.recorder;
    this.serverStderr = new StderrRelay((line) => print.line(mask.diagnostics(line)));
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
      case 'hidden-text':
      case 'secret':
      case 'orders':
        this.screened(event);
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
    if (hasNews) this.options.print.report(report);
    const nextSteps = hasNews ? report.nextSteps : [];
    // A report is masked already.
    this.append({ event: 'compared', summary: report.summary, results, nextSteps });
  }

  /** The lockfile or the config changed, and cannot be used as it is now. */
  keptPin(error: unknown): void {
    this.note('keeping the earlier pin until the lockfile and the config can be read.');
    this.explain('pin-kept', error);
  }

  /** The stored code had been changed, in this many files. */
  restored(files: number, keptIn: string): void {
    this.note(
      `installed the server again, since ${files} of its files had changed. The old copy is in ${keptIn}.`,
    );
  }

  refusedToStart(reason = 'a change fails and --strict is set'): void {
    this.note(`refused to start, since ${reason}.`, {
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

  private screened({ type, ...details }: ResultEvent): void {
    const { observe, log } = this.options;
    const where = details.subject ? `the result of ${describe(details.subject)}` : details.method;
    const entry = { event: type, ...details };
    if ('text' in details) {
      const verb = observe ? 'found' : 'removed';
      this.note(`${verb} hidden text in ${where}: ${JSON.stringify(details.text)}`, entry);
    } else if ('orders' in details) {
      const { orders, withheld } = details;
      const quotes = orders.map(
        ({ id, message, evidence = message }) => `${id} ${JSON.stringify(evidence)}`,
      );
      const verb = withheld === undefined ? 'passed on what may be an order in' : 'withheld';
      this.note(`${verb} ${where}: ${listOf(quotes, 3)}.`, entry);
      if (withheld !== undefined && !log) this.note(`it was ${abridged(withheld)}`);
    } else {
      this.note(`${observe ? 'found' : 'masked'} a secret in ${where}.`, entry);
    }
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
    const mask = this.options.mask.diagnostics;
    const message = mask(messageOf(error));
    const details = { remedy: remedy && mask(remedy), evidence: evidence && mask(evidence) };
    this.options.print.failure(new McpwardError(message, { ...details, location }));
    this.log({ event, message });
  }

  private record(tool: string, args: unknown): void {
    try {
      this.recorder?.record(tool, args);
    } catch (error) {
      this.recorder = undefined;
      this.note(`stopped recording: ${messageOf(error)}.`, { event: 'recording-stopped' });
    }
  }

  private note(sentence: string, entry?: LogEntry): void {
    this.options.print.line(this.options.mask.sentence(`mcpward guard: ${sentence}`));
    if (entry) this.log(entry);
  }

  private log(entry: LogEntry): void {
    this.append(this.options.mask.entry(entry));
  }

  private append(entry: LogEntry): void {
    try {
      this.appendToLog?.(entry);
    } catch (error) {
      this.note(`cannot write the log: ${messageOf(error)}.`);
    }
  }
}

function abridged(text: string): string {
  if (text.length <= longestShown) return text;
  return `${text.slice(0, longestShown)}… Add --log to keep such a result whole.`;
}

function describe({ kind, name }: Subject): string {
  return `${kind === 'resourceTemplate' ? 'template' : kind} "${name}"`;
}
