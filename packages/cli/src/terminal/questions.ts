import type { Reviewer } from '../baseline/answers';
import type { ReportOptions } from '../report/destinations';
import { showOnStderr } from '../report/write-reports';
import { ask, canAsk, confirm } from './confirm';
import { tell } from './output';

/** The person at the terminal, if there is one. */
export function reviewerAt(options: ReportOptions): Reviewer | undefined {
  return canAsk() ? { ask, show: (report) => showOnStderr(report, options) } : undefined;
}

export async function askToLaunch(
  commands: readonly string[],
  { launch }: { launch?: boolean },
): Promise<boolean> {
  tell('To list their tools, these servers have to be started or contacted:');
  for (const command of commands) tell(`  ${command}`);
  return launch ?? (await confirm('Start them?'));
}
