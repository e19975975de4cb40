import type { Finding } from '@mcpward/model';
import { serverOfPin } from '../client-pins';
import type { IgnoreEntry } from '../settings';

export function hasExpired({ until }: IgnoreEntry, today: string): boolean {
  return until !== undefined && until < today;
}

export function covers(
  { id, server = '*', subject = '*' }: IgnoreEntry,
  finding: Finding,
): boolean {
  return (
    matches(id, finding.id) &&
    (matches(server, finding.server) || matches(server, serverOfPin(finding.server))) &&
    matches(subject, finding.subject.name)
  );
}

/** `*` matches any run of characters. Each piece is found once, so a server's long name cannot stall it. */
export function matches(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return pattern === text;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.slice(position).endsWith(last);
}
