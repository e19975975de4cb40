import { lacksParts } from '@mcpward/classifier/partial';
import { checkUses, type Evidence } from '@mcpward/gate/internal';
import type { Lockfile } from '@mcpward/lockfile';
import { lockWith, readConflict, toPin, type Conflict, type Pin } from '@mcpward/lockfile/internal';
import { driftSettings } from '../config/types';
import { checkStability } from '../drift/stability';
import { contractsOf, dependenciesOf, survey, type Survey } from '../drift/survey';
import { evidenceOf } from '../gate';
import type { Project } from '../project';
import { loadRules } from '../rules/load-rules';
import { loadRoster } from '../servers/roster';
import type { VisitOptions } from '../servers/visit';
import { merge, surveyEitherSide } from './merge';

export interface Examined {
  surveyed: Survey;
  evidence: Evidence;
  conflict?: Conflict;
  undecided?: string[];
}

/** What each entry would become. One that left the config becomes nothing. */
type Candidates = Map<string, Pin | undefined>;

/** Starts each server twice, and compares it with the lockfile, or with both sides of one that has merge markers. */
export async function examineAll(project: Project, options: VisitOptions): Promise<Examined> {
  const roster = await loadRoster(project);
  const rules = await loadRules(project, roster.servers);
  const conflict = await readConflict(project.lockPath);
  const surveyWith = (side?: Lockfile): Promise<Survey> =>
    survey(project, roster, { ...options, lock: side }, async (live, { snapshot }, lock) => {
      const { name, settings } = live.server;
      live.record(
        checkUses(name, settings, snapshot.contract, lock?.servers.get(name)?.contract ?? {}),
      );
      live.record(
        await checkStability(project, live, {
          first: snapshot.contract,
          pinned: lock?.servers.get(name)?.contract,
          serverCount: roster.servers.length,
        }),
      );
    });
  const surveyed = await (conflict ? surveyEitherSide(conflict, surveyWith) : surveyWith());
  // What is pinned, or pinned whole, for the first time has never been looked at.
  const inFull = (pinned?: Pin): boolean => !pinned || ('contract' in pinned && lacksParts(pinned));
  const examine = (lock?: Lockfile): Promise<Evidence> =>
    evidenceOf(project, dependenciesOf(project, { ...surveyed, lock }, { inFull }), {
      rules,
      peers: contractsOf({ ...surveyed, lock }),
      found: surveyed.findings,
    });
  if (!conflict) return { surveyed, evidence: await examine(surveyed.lock) };

  const live = lockWith(candidatePins(surveyed, surveyed));
  const { lock, ...merged } = await merge(project, conflict, {
    live,
    examine,
    isGone: (name) => roster.isGone(name) && roster.isExtensionGone(name),
  });
  return { ...merged, conflict, surveyed: { ...surveyed, lock } };
}

/** Nothing is pinned that could not be checked. */
export function candidatePins(
  { lock, visits, captured, isGone }: Survey,
  { findings }: Pick<Evidence, 'findings'>,
): Candidates {
  const pins: Candidates = new Map(captured?.pins(lock));
  for (const { server, value } of visits) {
    if (value)
      pins.set(
        server.name,
        toPin(value, lock?.servers.get(server.name), driftSettings(server.settings)),
      );
  }
  for (const name of lock?.servers.keys() ?? []) if (isGone(name)) pins.set(name, undefined);
  for (const { kind, server } of findings) if (kind === 'error') pins.delete(server);
  return pins;
}
