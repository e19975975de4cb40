import type { Operator } from '@mcpward/guard/internal';
import { asOpenPin } from '@mcpward/lockfile/internal';
import type { Snapshot } from '@mcpward/model';
import type { Project } from '../project';
import { buildReport } from '../report/build-report';
import { admit, type Admission, type ServerCode } from '../servers/admit';
import { withDeadline } from '../servers/deadline';
import { launchOf, type Launch } from '../servers/launch';
import type { Server } from '../servers/server';

/** Installs the locked code, and gives its launch. If other code would run, it tells the operator and gives nothing. */
export function admitLocked(
  project: Project,
  server: Server,
  { pinned, operator, observe }: { pinned: Snapshot; operator: Operator; observe?: boolean },
): Promise<{ launch: Launch; code: ServerCode } | undefined> {
  return withDeadline(server, project, async (signal) => {
    const written = launchOf(server, project.secrets);
    const admission = await admit(project, server, written, {
      pinned: asOpenPin(pinned),
      locked: true,
      signal,
    });
    const { code, review, ready } = admission;
    const { restored } = code.facts.launch;
    if (restored) operator.restored(restored.files.length, restored.keptIn);
    if (!review || observe || (await isLockedCode(admission, pinned)))
      return { code, launch: await ready() };
    const nextSteps = [
      'Review this with `mcpward diff`, pin it with `mcpward baseline`, and restart the client.',
    ];
    const verdict = { ...review.verdict, reviewId: undefined };
    const shown = { command: 'guard', checked: [{ server }], nextSteps };
    operator.compared(await buildReport(project, verdict, shown));
    operator.refusedToStart('the code is not the pinned code');
    return undefined;
  });
}

/** What a project installed may move as far as policy allows. What the guard installs may not, whatever the policy. */
async function isLockedCode({ code, review }: Admission, pinned: Snapshot): Promise<boolean> {
  if (!review?.verdict.passed) return false;
  const isFetched = code.facts.identity.artifact?.packages?.some(({ integrity }) => integrity);
  if (!isFetched || !pinned.identity?.artifact?.packages) return true;
  const { findings = [] } = (await review.dependency.compare?.({})) ?? {};
  return !findings.some(({ change }) => change?.pointer.startsWith('/identity/artifact'));
}
