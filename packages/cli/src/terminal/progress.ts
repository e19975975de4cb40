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

const heartbeatMs = 15_000;

export function showProgress(total: number): Promise<Progress> {
  const isTerminal = process.stderr.isTTY && process.env.TERM !== 'dumb';
  return isTerminal ? withSpinner(total) : Promise.resolve(inLines(total));
}

/** For a log: a line as each of several servers finishes, and one now and then while any is busy. */
function inLines(total: number): Progress {
  let finished = 0;
  const busy = new Map<string, string>();
  const heartbeat = setInterval(() => {
    if (busy.size > 0) tell(`Still at work: ${[...busy].map(describe).join(', ')}`);
  }, heartbeatMs).unref();
  return {
    update: (server, activity) => busy.set(server, activity),
    finish(server, outcome) {
      busy.delete(server);
      if (total > 1) tell(`[${++finished}/${total}] ${server}: ${outcome}`);
    },
    stop: () => clearInterval(heartbeat),
  };
}

async function withSpinner(total: number): Promise<Progress> {
  const { default: createSpinner } = await import('yocto-spinner');
  const spinner = createSpinner({ handleSignals: false }).start();
  // The spinner hides the cursor, which must come back even after Ctrl-C.
  const forgetExit = atHostExit(() => spinner.stop());
  let finished = 0;
  const busy = new Map<string, string>();
  const draw = (): void => {
    const [first] = busy;
    const count = total > 1 ? `[${finished}/${total}] ` : '';
    spinner.text = first ? inert(count + describe(first)) : count;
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

function describe([server, activity]: [string, string]): string {
  return `${server} (${activity})`;
}
