import { asObject, type PinnedList } from '@mcpward/model';
import { pinnedFile, pinnedView } from '@mcpward/model/internal';

/** A skill's text is stored line by line, so that a pull request shows which line changed. */
export function toStored(definition: unknown, { kind }: PinnedList): unknown {
  if (kind === 'view') return pinnedView(definition);
  if (kind !== 'file') return definition;
  const { text, ...rest } = asObject(definition);
  return typeof text === 'string' ? { ...rest, text: text.split('\n') } : pinnedFile(definition);
}

export function fromStored(definition: unknown, { kind }: PinnedList): unknown {
  if (kind !== 'file') return definition;
  const { text, ...rest } = asObject(definition);
  return Array.isArray(text) ? { ...rest, text: text.join('\n') } : definition;
}
