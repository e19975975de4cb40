import { messageOf } from '@mcpward/model';
import type { Order, ResultOptions } from '../options';

type Scan = NonNullable<ResultOptions['scan']>;

/** The scanner is given this much at a time, so that each step is short and needs little memory. */
const windowLength = 16 * 1024;
/** Longer than an order, so that each lies whole in some window. */
const overlap = 1024;
const mostOrders = 10;

/** A search of one text, a window at a time. It ends early at an error. */
export class OrderSearch {
  private readonly found = { error: new Map<string, Order>(), warning: new Map<string, Order>() };
  private position = 0;

  constructor(
    readonly text: string,
    private readonly scan: Scan,
  ) {}

  /** The first that were found, errors before warnings. */
  get orders(): Order[] {
    return [...this.found.error.values(), ...this.found.warning.values()].slice(0, mostOrders);
  }

  /** Gives whether there is more to read. */
  step(): boolean {
    const end = this.position + windowLength;
    for (const { id, severity, message, evidence } of this.read(
      this.text.slice(this.position, end),
    )) {
      const found = this.found[severity];
      if (found.size < mostOrders)
        found.set(`${id} ${evidence ?? ''}`, { id, severity, message, evidence });
    }
    this.position = end - overlap;
    return end < this.text.length && this.found.error.size === 0;
  }

  finish(): Order[] {
    while (this.step());
    return this.orders;
  }

  /** What could not be read is not known to be harmless. */
  private read(window: string): readonly Order[] {
    try {
      return this.scan(window);
    } catch (error) {
      return [{ id: 'scan-failed', severity: 'error', message: messageOf(error) }];
    }
  }
}
