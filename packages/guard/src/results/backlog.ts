import type { OrderSearch } from './orders';

/** How long the server has to be silent before a search goes on. */
const quietMs = 5;
/** Past either, the searches are made without a pause, so that none is lost and none piles up. */
const most = { searches: 256, characters: 512 * 1024 };

interface Job {
  search: OrderSearch;
  onDone: () => void;
}

/** Searches that only feed the log. They run between calls, so that a call seldom waits for the scanner. */
export class Backlog {
  private readonly jobs: Job[] = [];
  private characters = 0;
  private timer: NodeJS.Timeout | undefined;

  add(search: OrderSearch, onDone: () => void): void {
    if (this.jobs.length >= most.searches || this.characters >= most.characters) this.finish();
    this.jobs.push({ search, onDone });
    this.characters += search.text.length;
    this.schedule(quietMs);
  }

  finish(): void {
    clearTimeout(this.timer);
    while (this.step());
  }

  private schedule(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.step()) this.schedule(0);
    }, ms).unref();
  }

  /** Gives whether there is more to do. */
  private step(): boolean {
    const [job] = this.jobs;
    if (job && !job.search.step()) {
      this.jobs.shift();
      this.characters -= job.search.text.length;
      job.onDone();
    }
    return this.jobs.length > 0;
  }
}
