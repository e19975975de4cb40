const fatalSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const cleanups = new Set<() => void>();

/**
 * Runs `cleanup` if this process exits or a signal is about to kill it, until the returned function is
 * called. A signal that the host handles stays the host's business. `signal-exit` would kill a host
 * that handles it with `once`, halfway through its own shutdown.
 */
export function atHostExit(cleanup: () => void): () => void {
  if (cleanups.size === 0) listen();
  cleanups.add(cleanup);
  return () => {
    cleanups.delete(cleanup);
    if (cleanups.size === 0) stopListening();
  };
}

function listen(): void {
  stopListening();
  process.on('exit', cleanUp);
  // First in line, so as to see the host's `once` listeners before they remove themselves.
  for (const signal of fatalSignals) process.prependListener(signal, onSignal);
}

function stopListening(): void {
  process.off('exit', cleanUp);
  for (const signal of fatalSignals) process.off(signal, onSignal);
}

function cleanUp(): void {
  for (const cleanup of cleanups) cleanup();
}

function onSignal(signal: NodeJS.Signals): void {
  // Step aside: other libraries, too, act on a signal only if theirs is the last listener.
  process.off(signal, onSignal);
  if (process.listenerCount(signal) === 0) {
    cleanUp();
    process.kill(process.pid, signal);
    return;
  }
  process.nextTick(() => {
    if (cleanups.size > 0) process.prependListener(signal, onSignal);
  });
}
