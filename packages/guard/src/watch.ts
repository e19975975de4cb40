import { isDeepStrictEqual } from 'node:util';
import { startTimer } from '@mcpward/client-probe/internal';
import { contractLists, type Contract } from '@mcpward/model';
import { asError } from './errors';
import type { GuardClient, GuardOptions } from './options';
import { Catalog } from './reviewed/catalog';
import type { Session } from './session';

/** From an announced change to its check, so that a burst of them is checked once. */
const shortestDelayMs = 20;
/** How soon a client that asks for nothing hears of a new pin. */
const pinPollMs = 500;

/** Keeps the catalog true to the live server. */
export class Watch {
  catalog = Catalog.empty;
  /** The result of the latest check. */
  state: 'unchecked' | 'passes' | 'fails' | Error = 'unchecked';
  isStopped = false;
  private isStale = true;
  private running: Promise<void> | undefined;
  private completed: Contract | undefined;
  private lastJudged: unknown;
  private delayMs = shortestDelayMs;
  private timer: NodeJS.Timeout | undefined;
  private isCheckDue = false;
  private pinStamp: unknown;
  private readonly pinPoll: NodeJS.Timeout | undefined;

  constructor(
    private readonly session: Session,
    private readonly options: GuardOptions,
    /** Called after each check, with the capabilities whose served lists have changed. */
    private readonly onChecked: (changed: Set<string>) => void,
  ) {
    this.pinStamp = options.pinStamp?.();
    const poll = (): void => {
      if (this.noticeNewPin()) void this.current();
    };
    this.pinPoll = options.pinStamp && setInterval(poll, pinPollMs).unref();
  }

  /** The reviewed contract, as the latest verdict has it. */
  get pinned(): Contract {
    return this.completed ?? this.options.pinned;
  }

  /** Whether a request can be decided by the catalog as it stands. */
  get isCurrent(): boolean {
    this.noticeNewPin();
    return !this.isStale && !this.running;
  }

  /** Makes the next request wait for a check. */
  distrust(): void {
    this.isStale = true;
  }

  /** The server says that a list has changed. */
  announce(): void {
    this.distrust();
    if (this.isCheckDue) return;
    this.isCheckDue = true;
    this.schedule(this.delayMs);
    // A server that cries wolf is checked less and less eagerly. Requests still wait for a check.
    this.delayMs = Math.min(this.delayMs * 2, this.intervalMs);
  }

  /** Resolves after a check that began after the last `distrust`. Never rejects. */
  async current(): Promise<void> {
    await this.running;
    const { client } = this.session;
    if (this.isStale && client && !this.isStopped) {
      this.running ??= this.check(client).finally(() => (this.running = undefined));
    }
    await this.running;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
    clearInterval(this.pinPoll);
  }

  private noticeNewPin(): boolean {
    const before = this.pinStamp;
    this.pinStamp = this.options.pinStamp?.();
    if (this.pinStamp === before) return false;
    this.distrust();
    return true;
  }

  private get intervalMs(): number {
    return this.options.intervalMs ?? 60_000;
  }

  private async check(client: GuardClient): Promise<void> {
    const { catalog: before, state } = this;
    this.isStale = false;
    try {
      await this.judge(await this.session.capture(), client);
    } catch (cause) {
      if (this.isStopped) return;
      const error = asError(cause);
      this.catalog = Catalog.empty;
      this.state = error;
      this.lastJudged = undefined;
      this.options.onEvent?.({ type: 'check-failed', error });
      // The fault may pass, so it is worth trying again before the interval is up.
      this.delayMs = Math.max(this.delayMs, 1000);
      this.announce();
    }
    if (!this.isCheckDue) this.schedule(this.intervalMs);
    const changed =
      state === 'unchecked' || before === this.catalog
        ? []
        : contractLists.filter(
            ({ kind }) => !isDeepStrictEqual(before.list(kind), this.catalog.list(kind)),
          );
    this.onChecked(new Set(changed.map(({ capability }) => capability)));
  }

  private async judge(live: Contract, client: GuardClient): Promise<void> {
    const judged = { live, client, pin: this.pinStamp };
    if (isDeepStrictEqual(judged, this.lastJudged)) return;
    const verdict = await this.options.judge(live, client);
    this.completed = verdict.pinned;
    this.catalog = new Catalog(this.pinned, live, verdict);
    this.state = verdict.fails ? 'fails' : 'passes';
    this.lastJudged = judged;
    this.delayMs = shortestDelayMs;
    this.options.onEvent?.({ type: 'judged', withheld: this.catalog.withheld });
  }

  private schedule(ms: number): void {
    clearTimeout(this.timer);
    if (this.isStopped) return;
    this.timer = startTimer(ms, () => {
      // An announced change may have been checked meanwhile, for a request.
      if (!this.isCheckDue) this.distrust();
      this.isCheckDue = false;
      if (this.isCurrent) this.schedule(this.intervalMs);
      else void this.current();
    });
  }
}
