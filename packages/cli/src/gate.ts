import {
  commandRules,
  decide,
  examine,
  type DecideOptions,
  type Dependency,
  type Evidence,
  type Verdict,
} from '@mcpward/gate/internal';
import { plural, type Contract, type Finding, type Rule } from '@mcpward/model';
import type { Project } from './project';
import { withDeadline } from './servers/deadline';
import type { Server } from './servers/server';

// The gate's steps, given a project's config, variables and time limit.

/** So that one server which used up `timeouts.run_ms` does not cost the others their verdict. */
const graceMs = 10_000;

/** More than this can take seconds. */
const manyTools = 2000;

export function withSettings(
  { startedAt }: Project,
  server: Server,
  dependency: Dependency,
): Dependency {
  return {
    ...dependency,
    expand: server.expand,
    inTime: (task) => withDeadline(server, { startedAt, graceMs }, task),
  };
}

/** `found` is what the command came across on its way here. */
export async function evidenceOf(
  { config, options: { announce } }: Project,
  dependencies: readonly Dependency[],
  {
    found = [],
    ...options
  }: { rules: readonly Rule[]; peers?: Record<string, Contract>; found?: readonly Finding[] },
): Promise<Evidence> {
  const tools = dependencies.reduce(
    (sum, { facts }) => sum + (facts.contract?.tools?.length ?? 0),
    0,
  );
  if (tools > manyTools) announce?.(`Checking ${plural(tools, 'tool')}…`);
  const evidence = await examine(dependencies, { ...options, policy: config });
  return { ...evidence, findings: [...evidence.findings, ...found] };
}

export function verdictOf(
  { config, source, options: { everyChange } }: Project,
  evidence: Evidence,
  options: Pick<DecideOptions, 'accepted' | 'coverage'>,
): Verdict {
  return decide(
    { ...evidence, rules: [...commandRules, ...(evidence.rules ?? [])] },
    { ...options, policy: everyChange ? {} : config, locate: (path) => source?.locate(path) },
  );
}

/** Says which servers were checked, if the flags may have left some out. */
export function coverageOf(
  { options }: Project,
  checked: readonly { server: Server }[],
): DecideOptions['coverage'] {
  const isPartial = options.server ?? options.shard ?? options.url ?? options.command?.length;
  return { only: isPartial ? checked.map(({ server }) => server.name) : undefined };
}
