import type { Change, DriftClass } from '@mcpward/model';
import type { Spot } from '../read/place';

/** A change within one file. Its spot is in the new file, or in the old one for a removal. */
export interface Edit extends Omit<Change, 'subject' | 'pointer'>, Spot {
  /** Text that nobody has read yet. */
  newText?: string;
}

export function edit(driftClass: DriftClass, message: string, rest: Partial<Edit> = {}): Edit {
  return { class: driftClass, message, ...rest };
}

/** A value for a message, on one short line. */
export function shown(value: unknown): string {
  const text = (typeof value === 'string' ? value : JSON.stringify(value)).replace(/\s+/g, ' ');
  const short = text.length > 80 ? `${text.slice(0, 79)}…` : text;
  return typeof value === 'string' ? `"${short}"` : short;
}
