import { atHostExit } from '@mcpward/client-probe/internal';
import { inert } from '@mcpward/reporters/internal';
import { tell } from './output';

export interface Progress {
  /** What a server is busy with. */
  update: (server: string, activity: string) => void;
  finish: (server: string, outcome: string) => void;
  stop: () => void;
}

export const noProgress: Progress = {
  update: () => undefined,
  finish: () => undefined,
  stop: () => undefined,
};

/** A spinner on a terminal. In a pipe, a line as each of several servers finishes. */
export async function showProgress(total: number): Promise<Progress> {
  let finished = 0;
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') {
    if (total < 2) return noProgress;
    return {
      ...noProgress,
      finish: (server, outcome) => tell(`[${++finished}/${total}] ${server}: ${outcome}`),
    };
  }
  const { default: createSpinner } = await import('yocto-spinner');
  const spinner = createSpinner({ handleSignals: false }).start();
  // The spinner hides the cursor, which must come back even after Ctrl-C.
  const forgetExit = atHostExit(() => spinner.stop());
  const busy = new Map<string, string>();
  const draw = (): void => {
    const [first] = busy;
    const count = total > 1 ? `[${finished}/${total}] ` : '';
    spinner.text = first ? inert(`${count}${first.join(': ')}`) : count;
  };
  return {
    update(server, activity) {
      busy.set(server, activity);
      draw();
    },
    finish(server) {
      finished++;
      busy.delete(server);
      draw();
    },
    stop() {
      forgetExit();
      spinner.stop();
    },
  };
}
