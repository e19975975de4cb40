import type { Finding, Report } from '@mcpward/model';
import { withoutCredentials } from './references';
import type { Secrets } from './secrets';

/** Our own words, which scripts match on, whatever a variable holds. */
const ours = new Set([
  ...['id', 'kind', 'family', 'status', 'severity', 'risk', 'server', 'owasp', 'concern'],
  ...['specification', 'location', 'event', 'layer', 'protocolVersion'],
]);

export function maskReport(report: Report, secrets: Secrets): Report {
  return {
    ...report,
    server: maskMembers(report.server, secrets),
    servers: report.servers.map((server) => maskMembers(server, secrets)),
    results: report.results.map((one) => maskFinding(one, secrets, one.status === 'error')),
  };
}

/** A finding without secrets. A weak password may stand anywhere in the words of a server that failed. */
export function maskFinding<Found extends Omit<Finding, 'kind' | 'server'>>(
  finding: Found,
  secrets: Secrets,
  isFailure: boolean,
): Found {
  const { subject, pointer, evidence, message } = finding;
  return {
    ...maskMembers(finding, secrets),
    subject: { kind: subject.kind, name: secrets.maskCredentials(subject.name) },
    pointer: secrets.maskCredentials(pointer),
    ...(isFailure && {
      message: withoutCredentials(secrets.maskDiagnostics(message)),
      evidence: evidence && secrets.maskDiagnostics(evidence),
    }),
  };
}

/** Masks the values of one of our own records, and leaves its keys and ids. */
export function maskMembers<Record extends object>(record: Record, secrets: Secrets): Record {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [
      key,
      ours.has(key) ? value : secrets.mask(value),
    ]),
  ) as Record;
}
