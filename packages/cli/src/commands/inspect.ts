import { formatContract } from '@mcpward/reporters/internal';
import { loadProject, type ProjectOptions } from '../project';
import type { ReportOptions } from '../report/destinations';
import { printDocument, wantsJson } from '../report/document';
import { tellProblems } from '../report/failure';
import { loadRoster, onlyServer } from '../servers/roster';
import { visitServers, type VisitOptions } from '../servers/visit';

/** Shows what each server offers, or prints one server's contract as JSON. */
export async function inspect(
  options: ProjectOptions & VisitOptions & ReportOptions,
): Promise<number> {
  const json = wantsJson('inspect', options);
  const project = await loadProject(options);
  const roster = await loadRoster(project);
  if (json) onlyServer(roster);
  const visits = await visitServers(project, roster.servers, options);
  await printDocument(options, {
    json: visits[0]?.masked?.stored,
    text: (style) =>
      visits
        .flatMap(({ masked }) =>
          masked ? [formatContract(masked.stored, { ...style, verbose: options.verbose })] : [],
        )
        .join('\n'),
  });
  const findings = [...roster.problems, ...visits.flatMap((visit) => visit.findings)];
  return tellProblems(findings, project.secrets) ? 2 : 0;
}
