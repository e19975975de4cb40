import { callGate } from '@mcpward/checks-poisoning';
import { runRules, settingsOf, type Dependency } from '@mcpward/gate/internal';
import type { Lockfile } from '@mcpward/lockfile';
import { asObject, McpwardError, type Collector, type Contract, type Rule } from '@mcpward/model';
import { collectOnce, missingFact } from '@mcpward/model/internal';
import { collectCaseRuns, collectTimings, type Suite } from '@mcpward/suites';
import { planCases } from '@mcpward/suites/internal';
import { readSuites } from '../config/read-suites';
import type { Project } from '../project';
import type { Server } from '../servers/server';
import type { LiveServer } from '../servers/visit';

export interface SuiteOptions {
  updateGolden?: boolean;
  onGoldenWritten?: (file: string) => void;
  grep?: string;
}

interface LiveRun extends SuiteOptions {
  rules: readonly Rule[];
  /** The facts that outlast the server. */
  facts: Dependency['facts'];
  suites?: Suite[];
  lock?: Lockfile;
  peers: Record<string, Contract>;
}

/** Reads the suites before any server starts, so that a mistake in one costs no call. */
export async function planSuites(
  servers: readonly Server[],
  grep?: string,
): Promise<Map<Server, Suite[]>> {
  const planned = new Map<Server, Suite[]>();
  for (const server of servers) {
    const suites = await readSuites(server);
    if (planCases(suites, grep).length > 0) planned.set(server, suites);
  }
  if (grep !== undefined && planned.size === 0) {
    throw new McpwardError(`--grep "${grep}" matches no suite case.`, {
      remedy: 'Check it against the names of the cases.',
    });
  }
  return planned;
}

/** Runs the rules that need the server to be running. The gate runs the others, once all are listed. */
export async function runLiveRules(
  { config, root, secrets }: Project,
  { server, connection, contract, launch, signal, record, showActivity }: LiveServer,
  { rules, facts, suites, lock, peers, updateGolden, onGoldenWritten, grep }: LiveRun,
): Promise<void> {
  // A server that a lockfile lacks has no tool that is read-only there.
  const whyNotCallable = await callGate(
    contract,
    lock && (lock.servers.get(server.name)?.contract ?? {}),
  );
  const caller = { contract, connection, whyNotCallable };
  const byCalling = <Fact>(collect: Collector<Fact>): Collector<Fact> =>
    collectOnce(() => (connection.endReason ? Promise.reject(connection.endReason) : collect()));
  const golden = {
    root,
    updateGolden,
    onGoldenWritten,
    grep,
    redact: secrets.mask,
    restore: (stored: unknown) => launch.secrets.unmask(stored),
  };
  const { latency } = server.settings.checks ?? {};
  const settings = settingsOf(config, server.name);

  const live = rules.filter((rule) => missingFact(rule, { ...facts, contract }));
  record(
    await runRules(live, {
      ...facts,
      ...caller,
      caseRuns: suites && byCalling(() => collectCaseRuns(caller, suites, golden)),
      timings: latency
        ? byCalling(() => collectTimings(caller, server.expand(asObject(latency)), showActivity))
        : undefined,
      server: server.name,
      settings: { ...settings, expect: server.expand(settings.expect) },
      peers,
      signal,
      expand: server.expand,
      onRule: showActivity,
    }),
  );
}
