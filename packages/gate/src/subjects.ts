import type { Subject } from '@mcpward/model';

/** Equal for one subject on both sides. A server may rename itself and still be the one that was pinned. */
export function subjectKey({ kind, name }: Subject): string {
  return kind === 'server' ? kind : `${kind} ${name}`;
}
