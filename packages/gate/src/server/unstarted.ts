import { driftClasses } from '@mcpward/classifier';
import type { Finding, Outline, Snapshot } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import type { Dependency } from '../dependency';
import { lockRule } from '../own-rules';
import { compareServer } from './compare';
import { extentOf } from './extent';

/** Whether a finding that fails is a reason not to run the server's code. */
export function holdsStart({ change }: Finding): boolean {
  return change !== undefined && driftClasses[change.class].holdsStart === true;
}

/** A server whose code has been read and not run. `live` is the pin, with today's identity. */
export function unstartedServer(
  name: string,
  sides: Record<'pinned' | 'restated' | 'live', Snapshot>,
): Dependency {
  const notCompared = createFinding('skip', lockRule, name, {
    message: 'The server was not started, so its contract was not compared.',
    remedy: 'Read the code first. To go on, add --sandbox, or --launch to run it unconfined.',
  });
  return {
    name,
    facts: {},
    async compare() {
      const { findings, ...comparison } = await compareServer(name, sides, {});
      const changes = findings.filter(({ change }) => change);
      const outline = (): Outline => ({
        kind: 'server',
        before: extentOf(sides.pinned),
        after: { version: extentOf(sides.live).version },
      });
      return {
        ...comparison,
        findings: [...changes, notCompared],
        pinned: {},
        isSame: true,
        outline,
      };
    },
  };
}
