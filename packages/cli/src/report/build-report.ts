import type { Verdict } from '@mcpward/gate/internal';
import { asObject, type Report } from '@mcpward/model';
import { summarize, type ReportedServer } from '@mcpward/model/internal';
import { maskReport } from '@mcpward/secrets';
import type { Project } from '../project';
import { version } from '../version';
import { locateResults, type Checked } from './locations';
import { nextSteps } from './next-steps';
import { relativeTo } from './relative-location';

/** A verdict as a report that says where to look, and holds no secret and no absolute path of ours. */
export async function buildReport(
  project: Project,
  verdict: Verdict,
  about: { command: string; checked: readonly Checked[]; nextSteps?: string[] },
): Promise<Report> {
  const results = (await locateResults(project, verdict.results, about.checked)).map((result) => ({
    ...result,
    location: result.location && relativeTo(project.cwd, result.location),
  }));
  const report = reportOf(about.command, { ...verdict, results }, about.checked);
  return {
    ...maskReport(report, project.secrets),
    nextSteps: about.nextSteps ?? nextSteps(verdict, project.options),
  };
}

export function reportOf(
  command: string,
  { results, rules, reviewId, reviews, outlines }: Verdict,
  checked: readonly Checked[] = [],
): Report {
  const described = checked.map(describeServer);
  const { id, kind, ...server } = described.find((one) => one.kind !== 'extension') ?? {};
  const byName = new Map(described.map((one) => [one.id, one]));
  for (const [id, outline] of outlines) byName.set(id, { id, ...byName.get(id), ...outline });
  // A report that offers no id for all, as one of two saved files, offers none for a part.
  for (const { name, id } of reviewId === undefined ? [] : reviews)
    byName.set(name, { id: name, ...byName.get(name), reviewId: id });
  const servers = [...byName.values()];
  return {
    schemaVersion: 1,
    version,
    timestamp: new Date().toISOString(),
    command,
    server,
    servers,
    summary: summarize(results),
    reviewId,
    results,
    rules,
    nextSteps: [],
  };
}

function describeServer({ server, kind, contract }: Checked): ReportedServer {
  const { name, version } = asObject(contract?.serverInfo);
  const text = (value: unknown): string | undefined =>
    typeof value === 'string' ? value : undefined;
  return {
    id: server.name,
    kind,
    name: text(name),
    version: text(version),
    protocolVersion: text(contract?.protocolVersion),
  };
}
