import { expect, onTestFinished, test, vi } from 'vitest';
import { showProgress } from './progress';

test('a log hears of slow work, and of nothing once it has ended', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  vi.stubEnv('TERM', 'dumb');
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const progress = await showProgress(1);

  progress.update('notes', 'installing');
  vi.advanceTimersByTime(20_000);
  progress.finish('notes', 'done');
  vi.advanceTimersByTime(20_000);
  progress.stop();

  expect(write.mock.calls.map(([text]) => text)).toEqual(['Still at work: notes (installing)\n']);
});
