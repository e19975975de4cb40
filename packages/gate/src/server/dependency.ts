import { lacksDescriptions } from '@mcpward/classifier/partial';
import { entriesOf, type Contract, type Finding, type Rule, type Snapshot } from '@mcpward/model';
import type { Comparison, Dependency } from '../dependency';
import { changeFinding } from '../own-rules';
import { compareServer, fingerprintOf } from './compare';
import { describeSize } from './describe-size';
import { extentOf } from './extent';

export interface ServerSides {
  pinned?: Snapshot;
  live: Snapshot;
  /** The pin with this machine's secrets masked. It is compared, while the review id covers the pin itself. */
  restated?: Snapshot;
  /** More for rules to read. Its `contract` is the live one before text was masked, since that text is still read. */
  facts?: Dependency['facts'];
}

export function serverDependency(name: string, sides: ServerSides): Dependency {
  const { pinned, live, facts } = sides;
  return {
    name,
    facts: { contract: live.contract, ...facts },
    builtInRules: entriesOf(live.contract, 'skill').length > 0 ? rulesWithSkills : undefined,
    compare: pinned && ((settings) => compareServer(name, { ...sides, pinned }, settings)),
    isSpurious: lacksDescriptions(live) ? isAboutAbsentDescription(live.contract) : undefined,
  };
}

async function rulesWithSkills(): Promise<readonly Rule[]> {
  const { builtInRules } = await import('../detect/built-in');
  return (await import('@mcpward/extensions/served')).withSkillRules(builtInRules);
}

/** A server that was pinned, and is no longer there. */
export function removedServer(name: string, pinned: Snapshot): Dependency {
  const removal = changeFinding(name, {
    class: 'feature_removed',
    subject: { kind: 'server', name },
    pointer: '',
    message: `server removed, with its ${describeSize(pinned.contract)}`,
  });
  const fingerprint = (): unknown => fingerprintOf(pinned);
  const comparison: Comparison = {
    findings: [removal],
    pinned: { contract: pinned.contract },
    isSame: true,
    fingerprint,
    outline: () => ({ kind: 'server', before: extentOf(pinned) }),
  };
  return { name, facts: {}, compare: () => Promise.resolve(comparison) };
}

/** A server that only the later side has. Against an empty one of its kind, every definition is shown and scanned. */
export function addedServer(name: string, live: Snapshot): Dependency {
  const { protocolVersion, serverInfo, capabilities } = live.contract;
  const pinned = {
    contract: { protocolVersion, serverInfo, capabilities },
    identity: live.identity,
  };
  const addition = changeFinding(name, {
    class: 'feature_added',
    subject: { kind: 'server', name },
    pointer: '',
    message: `server added, with ${describeSize(live.contract)}`,
  });
  return {
    ...serverDependency(name, { live }),
    async compare(settings) {
      const { findings, ...comparison } = await compareServer(name, { pinned, live }, settings);
      return {
        ...comparison,
        findings: [addition, ...findings.filter(({ kind }) => kind !== 'pass')],
        outline: () => ({ kind: 'server', after: extentOf(live) }),
      };
    },
  };
}

/** A description that is held as a hash is not missing. */
function isAboutAbsentDescription(contract: Contract): (finding: Finding) => boolean {
  const absent = new Set(
    entriesOf(contract, 'tool')
      .filter(({ definition }) => definition.description === undefined)
      .map(({ subject }) => subject.name),
  );
  return ({ subject, pointer }) =>
    subject.kind === 'tool' && pointer === '/description' && absent.has(subject.name);
}
