import type { Report } from '@mcpward/model';
import type { Command } from 'commander';
import { diff as diffLive } from './commands/diff';
import type { InitOptions } from './commands/init';
import type { LoginOptions } from './commands/login';
import type { ProjectOptions } from './project';
import type { ReportOptions } from './report/destinations';
import { checkAndReport } from './report/write-reports';
import type { VisitOptions } from './servers/visit';
import { tell } from './terminal/output';
import { showProgress as progress } from './terminal/progress';

// From flags to commands. All but `diff`, which runs most often, are imported when they are used.

export interface Flags
  extends ProjectOptions, LoginOptions, ReportOptions, Pick<VisitOptions, 'concurrency'> {
  accept?: string[];
  base?: string;
  ci?: InitOptions['ci'];
  grep?: string;
  updateGolden?: boolean;
  installed?: boolean;
  launch?: boolean;
  exact?: boolean;
  strict?: boolean;
  observe?: boolean;
  log?: string;
  record?: string;
  interval?: number;
  printConfig?: boolean;
  absolute?: boolean;
  from?: string;
  dir?: string;
}

export type Action = (flags: Flags, operands: string[], program: Command) => Promise<number>;

type Check = (flags: Flags, operands: string[]) => Promise<Report>;

/** A command that ends in a report, also when it fails. */
function reported(command: Report['command'], check: Check): Action {
  return (flags, operands) =>
    checkAndReport(command, flags, () => check({ ...flags, announce: tell }, operands));
}

export async function init(flags: Flags): Promise<number> {
  return (await import('./commands/init')).init(flags);
}

export const baseline = reported('baseline', async (flags) => {
  const { reviewerAt } = await import('./terminal/questions');
  return (await import('./commands/baseline')).baseline({
    ...flags,
    progress,
    reviewer: reviewerAt(flags),
  });
});

const compare: Check = async (flags, files) =>
  files.length === 0 && flags.base === undefined
    ? diffLive({ ...flags, progress })
    : (await import('./commands/diff-saved')).diffSaved(files, flags);

export const diff = reported('diff', compare);

export async function changelog(flags: Flags, files: string[]): Promise<number> {
  const check = (): Promise<Report> => compare({ ...flags, everyChange: true }, files);
  return (await import('./commands/changelog')).changelog(check, flags);
}

export const run = reported('run', async (flags) =>
  (await import('./commands/run')).runAll({ ...flags, progress }),
);

export const scan = reported('scan', async (flags, files) => {
  const { askToLaunch } = await import('./terminal/questions');
  const mayLaunch = (commands: readonly string[]): Promise<boolean> => askToLaunch(commands, flags);
  return (await import('./commands/scan')).scan(files, { ...flags, progress, mayLaunch });
});

export async function inspect(flags: Flags): Promise<number> {
  return (await import('./commands/inspect')).inspect({ ...flags, progress });
}

export async function call(flags: Flags, [tool = '', json]: string[]): Promise<number> {
  return (await import('./commands/call')).call(tool, json, { ...flags, progress });
}

export async function explain(flags: Flags, [id]: string[]): Promise<number> {
  return (await import('./commands/explain')).explain(id, flags);
}

export async function guard(flags: Flags, names: string[]): Promise<number> {
  return (await import('./commands/guard')).guardCommand({ ...flags, server: ifAny(names) });
}

export async function login(flags: Flags, names: string[]): Promise<number> {
  return (await import('./commands/login')).login({ ...flags, server: ifAny(names) });
}

export async function logout(flags: Flags, names: string[]): Promise<number> {
  return (await import('./commands/login')).logout({ ...flags, server: ifAny(names) });
}

function ifAny(names: string[]): string[] | undefined {
  return names.length > 0 ? names : undefined;
}

export async function wrap(flags: Flags, files: string[]): Promise<number> {
  return (await import('./commands/wrap')).wrap(files, flags);
}

export async function unwrap(flags: Flags, files: string[]): Promise<number> {
  return (await import('./commands/wrap')).unwrap(files, flags);
}

export const calls = reported('calls', async (flags, [golden = '', actual = '']) =>
  (await import('./commands/calls')).calls(golden, actual, flags),
);

export const completion: Action = async ({ command = [] }, [shell = ''], program) =>
  (await import('./commands/completion')).completion(shell, command, program);
