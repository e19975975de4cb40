import { couldNotCheck, decide, inputRule } from '@mcpward/gate/internal';
import { McpwardError, messageOf, type Finding, type Report } from '@mcpward/model';
import { maskFinding, withoutCredentials, type Secrets } from '@mcpward/secrets';
import { tell } from '../terminal/output';
import { reportOf } from './build-report';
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
export function tellProblems(findings: readonly Finding[], secrets: Secrets): boolean {
  const errors = findings.filter(({ kind }) => kind === 'error');
  for (const finding of errors) {
    const { server, message, ...details } = maskFinding(finding, secrets, true);
    tellFailure(new McpwardError(server ? `${server}: ${message}` : message, details));
  }
  return errors.length > 0;
}

/** The report of a command that could not start, so that no format is left stale or missing. */
export function failureReport(command: string, error: unknown): Report {
  const { message, location, ...rest } = couldNotCheck(inputRule, '', error);
  const finding = {
    ...rest,
    message: withoutCredentials(message),
    location: location && relativeTo('.', location),
  };
  return reportOf(command, decide({ findings: [finding], rules: [inputRule] }));
}
