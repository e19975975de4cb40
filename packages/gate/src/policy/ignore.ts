import type { Finding } from '@mcpward/model';
import { matchesGlob } from '@mcpward/model/internal';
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
    matchesGlob(id, finding.id) &&
    (matchesGlob(server, finding.server) || matchesGlob(server, serverOfPin(finding.server))) &&
    matchesGlob(subject, finding.subject.name)
  );
}
