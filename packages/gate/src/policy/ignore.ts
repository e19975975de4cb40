import type { Finding } from '@mcpward/model';
import { serverOfPin } from '../client-pins';
import { matches } from '../glob';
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
