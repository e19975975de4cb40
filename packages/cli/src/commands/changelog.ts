import { releaseOf } from '@mcpward/classifier/internal';
import { McpwardError, type Report } from '@mcpward/model';
import { formatRelease } from '@mcpward/reporters/internal';
import type { ReportOptions } from '../report/destinations';
import { printDocument, wantsJson } from '../report/document';
import { tellFailure } from '../report/failure';
import { tell } from '../terminal/output';

/** Prints release notes and the semver bump. It gives none for a contract that was not compared. */
export async function changelog(
  compare: () => Promise<Report>,
  given: ReportOptions,
): Promise<number> {
  // The notes are Markdown as they are.
  const reporter = given.reporter?.map((one) => one.replace(/^markdown(?==|$)/, 'console'));
  const options = { ...given, reporter };
  wantsJson('changelog', options);
  const { results, servers } = await compare();

  const unstarted = servers.filter(
    ({ kind, before, after }) => kind === 'server' && before && after && after.tools === undefined,
  );
  const problems = [
    ...results
      .filter(({ status }) => status === 'error')
      .map(
        ({ server, message, ...details }) =>
          new McpwardError(server ? `${server}: ${message}` : message, details),
      ),
    ...unstarted.map(
      ({ id }) =>
        new McpwardError(`${id}: Its code has changed, so it was not started.`, {
          remedy: 'Review it with `mcpward diff`, or add --launch.',
        }),
    ),
  ];
  for (const problem of problems) tellFailure(problem);
  if (problems.length > 0) return 2;

  for (const { id, status, server, message } of results)
    if (id === 'drift/lock' && status === 'skip') tell(`${server}: ${message}`);
  const release = releaseOf(results);
  await printDocument(options, { json: release, text: () => formatRelease(release) });
  return 0;
}
