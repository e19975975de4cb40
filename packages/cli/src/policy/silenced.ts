import { groupBy, plural } from '@mcpward/model';
import { lockRule } from '../rules/own-rules';
import { levelOf, type Policy } from './judge';
import { notice, type Observed } from './observed';

/** A pass for each server whose changes are all of rules that are off, so that its comparison still shows. */
export function silencedDrift(
  observed: readonly Observed[],
  { config, settingsOf }: Policy,
): Observed[] {
  const changes = observed.filter(({ change }) => change);
  return [...groupBy(changes, ({ server }) => server)]
    .filter(([, found]) =>
      found.every(
        ({ finding, server }) =>
          (levelOf(finding.id, settingsOf(server)) ?? levelOf(finding.id, config)) === 'off',
      ),
    )
    .map(([server, { length }]) =>
      notice('pass', lockRule, server, {
        message: `No drift, apart from ${plural(length, 'change')} whose rule is off.`,
      }),
    );
}
