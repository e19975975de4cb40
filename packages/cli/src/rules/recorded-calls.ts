import { resolve } from 'node:path';
import type { Collector, RecordedCalls } from '@mcpward/model';
import { collectOnce } from '@mcpward/model/internal';
import { collectRecordedCalls } from '@mcpward/suites';
import type { Server } from '../servers/server';

export function recordedCallsOf({
  name,
  settings,
  root,
  expand,
}: Server): Collector<RecordedCalls[]> | undefined {
  if (!settings.calls?.length) return undefined;
  const files = expand(settings.calls).map((file) => resolve(root, file));
  return collectOnce(() => collectRecordedCalls(name, files));
}
