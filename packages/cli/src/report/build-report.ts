import { asObject, type Contract, type Report, type Result, type RuleInfo } from '@mcpward/model';
import { summarize, type ReportedServer } from '@mcpward/model/internal';
import { maskReport } from '@mcpward/secrets';
import { judge, type Policy } from '../policy/judge';
import type { Observed } from '../policy/observed';
import { silencedDrift } from '../policy/silenced';
import { staleIgnores } from '../policy/stale-ignores';
import { serverNamed, type Project } from '../project';
import { learnAllSecrets } from '../servers/configured';
import type { Server } from '../servers/server';
import { version } from '../version';
import { locateResults } from './locations';
import { nextSteps } from './next-steps';
import { relativeTo } from './relative-location';

/** What a command found, before policy. */
export interface Findings {
  command: string;
  observed: readonly Observed[];
  servers: readonly { name: string; contract?: Contract }[];
  reviewId?: string;
  /** The file that holds each server's definitions, where that is not the project's lockfile. */
  files?: ReadonlyMap<string, { file: string; entry: string }>;
}

export interface Amendments {
  /** Restates a judged result, for a command that has acted on it. */
  amend?: (result: Result) => Result;
  nextSteps?: string[];
}

/** Applies policy, and gives a report that holds no secret and no absolute path of ours. */
export async function buildReport(
  project: Project,
  findings: Findings,
  amendments: Amendments = {},
): Promise<Report> {
  const { command, reviewId } = findings;
  const policy = policyOf(project);
  const checked = [...project.problems, ...findings.observed];
  const observed = [
    ...checked,
    ...silencedDrift(checked, policy),
    ...staleIgnores(project, checked, { today: policy.today, command }),
  ];
  const judged = observed
    .flatMap((item) => judge(item, policy) ?? [])
    .map(amendments.amend ?? ((result) => result));
  const located = await locateResults(project, judged, findings.files);
  const { secrets } = project;
  // A command that starts no server may still quote a secret from an old lockfile.
  if (project.servers.length === 0) await learnAllSecrets(project);
  const results = located.map((result) => ({
    ...result,
    location: result.location && relativeTo(project.cwd, result.location),
  }));
  const servers = findings.servers.map(describeServer);
  const { id, ...server } = servers[0] ?? {};
  const report: Report = {
    schemaVersion: 1,
    version,
    timestamp: new Date().toISOString(),
    command,
    server,
    servers,
    summary: summarize(results),
    reviewId,
    results,
    rules: rulesBehind(observed),
    nextSteps: [],
  };
  const masked = maskReport(report, secrets);
  return {
    ...masked,
    nextSteps: amendments.nextSteps ?? nextSteps(project, masked.results, reviewId),
  };
}

export function policyOf(project: Project): Policy {
  const servers = new Map<string, Server>(project.servers.map((server) => [server.name, server]));
  return {
    config: project.config,
    today: new Date().toISOString().slice(0, 10),
    settingsOf(name) {
      const server = servers.get(name) ?? serverNamed(project, name);
      servers.set(name, server);
      return server.settings;
    },
  };
}

function describeServer({ name: id, contract }: Findings['servers'][number]): ReportedServer {
  const { name, version } = asObject(contract?.serverInfo);
  const text = (value: unknown): string | undefined =>
    typeof value === 'string' ? value : undefined;
  return {
    id,
    name: text(name),
    version: text(version),
    protocolVersion: text(contract?.protocolVersion),
  };
}

function rulesBehind(observed: readonly Observed[]): RuleInfo[] {
  const rules = new Map(
    observed.filter(({ kind }) => kind !== 'pass').map(({ rule }) => [rule.id, rule]),
  );
  return [...rules.values()].map(({ id, severity, summary, help, owasp }) => ({
    id,
    severity,
    summary,
    help,
    owasp,
  }));
}
