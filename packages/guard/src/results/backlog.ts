import type { OrderSearch } from './orders';

/** How long the server has to be silent before a search goes on. */
const quietMs = 5;
const mostWaiting = 8 * 1024 * 1024;
/** How long the guard's end may be put off for what is left. */
const lastSearchMs = 2000;

interface Job {
  search: OrderSearch;
  onDone: () => void;
}

/** Searches that only feed the log. They run between calls, so that no call waits for the scanner. */
export class Backlog {
  private readonly jobs: Job[] = [];
  private waiting = 0;
  private unread = 0;
  private timer: NodeJS.Timeout | undefined;

  /** `onUnread` is told how many were given up, because calls came with no pause or the guard ended. */
  constructor(private readonly onUnread: (count: number) => void) {}

  add(search: OrderSearch, onDone: () => void): void {
    if (this.waiting + search.text.length > mostWaiting) {
      this.unread++;
    } else {
      this.jobs.push({ search, onDone });
      this.waiting += search.text.length;
    }
    this.schedule(quietMs);
  }

  close(): void {
    clearTimeout(this.timer);
    const deadline = performance.now() + lastSearchMs;
    while (performance.now() < deadline && this.step());
    this.unread += this.jobs.splice(0).length;
    this.tellUnread();
  }

  private schedule(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.step()) this.schedule(0);
      else this.tellUnread();
    }, ms).unref();
  }

  /** Gives whether there is more to do. */
  private step(): boolean {
    const [job] = this.jobs;
    if (job && !job.search.step()) {
      this.jobs.shift();
      this.waiting -= job.search.text.length;
      job.onDone();
    }
    return this.jobs.length > 0;
  }

  private tellUnread(): void {
    if (this.unread > 0) this.onUnread(this.unread);
    this.unread = 0;
  }
}
