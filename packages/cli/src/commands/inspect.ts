import { formatContract } from '@mcpward/reporters/internal';
import { loadProject, onlyServer, type ProjectOptions } from '../project';
import type { ReportOptions } from '../report/destinations';
import { printDocument, wantsJson } from '../report/document';
import { tellProblems } from '../report/failure';
import { visitServers, type VisitOptions } from '../servers/visit';

/** Shows what each server offers, or prints one server's contract as JSON. */
export async function inspect(
  options: ProjectOptions & VisitOptions & ReportOptions,
): Promise<number> {
  const json = wantsJson('inspect', options);
  const project = await loadProject(options);
  if (json) onlyServer(project);
  const visits = await visitServers(project, options, () => Promise.resolve());
  await printDocument(options, {
    json: visits[0]?.masked?.stored,
    text: (style) =>
      visits
        .flatMap(({ masked }) =>
          masked ? [formatContract(masked.stored, { ...style, verbose: options.verbose })] : [],
        )
        .join('\n'),
  });
  return tellProblems(project, visits) ? 2 : 0;
}
