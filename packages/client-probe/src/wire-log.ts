import type { WireEvent } from '@mcpward/model';
import { limits } from '@mcpward/model/internal';

const mostEvents = 100_000;
const mostOfOneKind = 1000;
const smallWeight = 64 * 1024;
const reserve = 16 * 1024 * 1024;

/** Keeps what crossed the wire, in bounded memory. */
export class WireLog {
  readonly events: WireEvent[] = [];
  /** Whether nothing has crossed yet. */
  isBlank = true;
  private readonly counts = new Map<string, number>();
  private weight = 0;

  constructor(private readonly keepsEvents = true) {}

  /** Some room is kept for small events, so that large lists do not hide the probes after them. */
  add(event: WireEvent, weight = 0): void {
    this.isBlank = false;
    if (!this.keepsEvents) return;
    const room = limits.bytes + (weight <= smallWeight ? reserve : 0);
    const full = this.events.length >= mostEvents || this.weight >= room;
    if (full && event.type !== 'exit') return;
    this.events.push(event);
    this.weight += weight;
  }

  /** For what a server can send unasked: a flood of one kind must not crowd out the rest. */
  addUnasked(kind: string, event: WireEvent, weight: number): void {
    const count = this.counts.get(kind) ?? 0;
    if (count >= mostOfOneKind || this.counts.size >= mostEvents) return;
    this.counts.set(kind, count + 1);
    this.add(event, weight);
  }
}
