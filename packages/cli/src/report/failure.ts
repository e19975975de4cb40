import { McpwardError, messageOf, type Report } from '@mcpward/model';
import { summarize } from '@mcpward/model/internal';
import { maskFinding, withoutCredentials } from '@mcpward/secrets';
import { couldNotCheck } from '../policy/observed';
import type { Project } from '../project';
import { inputRule } from '../rules/own-rules';
import type { Visit } from '../servers/visit';
import { tell } from '../terminal/output';
import { version } from '../version';
import { relativeTo } from './relative-location';

/** Tells the user what stopped a command, where, and what to do. Never a stack. */
export function tellFailure(error: unknown): void {
  if (!(error instanceof McpwardError)) {
    tell(`mcpward: ${withoutCredentials(messageOf(error))}`);
    return;
  }
  const { file, line, column } = error.location ? relativeTo('.', error.location) : {};
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  tell(`mcpward: ${place && `${place}: `}${withoutCredentials(error.message)}`);
  for (const text of error.evidence?.trimEnd().split('\n') ?? []) tell(`  │ ${text}`);
  if (error.remedy) tell(`  ${error.remedy}`);
}

/** Tells the user of each server that could not be reached, and whether there was one. */
export function tellProblems(
  { problems, secrets }: Project,
  visits: readonly Visit<unknown>[],
): boolean {
  const errors = [...problems, ...visits.flatMap(({ observed }) => observed)].filter(
    ({ kind }) => kind === 'error',
  );
  for (const { server, finding } of errors) {
    const { message, ...details } = maskFinding(finding, secrets, true);
    tellFailure(new McpwardError(server ? `${server}: ${message}` : message, details));
  }
  return errors.length > 0;
}

/** The report of a command that could not start, so that no format is left stale or missing. */
export function failureReport(command: string, error: unknown): Report {
  const { finding } = couldNotCheck(inputRule, '', error);
  const location = finding.location && relativeTo('.', finding.location);
  const results = [
    {
      ...finding,
      message: withoutCredentials(finding.message),
      location,
      family: 'config',
      status: 'error',
      server: '',
    } as const,
  ];
  return {
    schemaVersion: 1,
    version,
    timestamp: new Date().toISOString(),
    command,
    server: {},
    servers: [],
    summary: summarize(results),
    results,
    rules: [inputRule],
    nextSteps: [],
  };
}
