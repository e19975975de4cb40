import { masker, newTexts } from '@mcpward/canonicalize/internal';
import { portabilityRules } from '@mcpward/checks-compliance/internal';
import { poisoningPlugin } from '@mcpward/checks-poisoning';
import { diffSnapshots } from '@mcpward/classifier';
import { comparableContract } from '@mcpward/classifier/internal';
import { groupBy, type Rule, type Subject } from '@mcpward/model';
import { familyOf } from '../policy/judge';
import type { Observed } from '../policy/observed';
import type { Project } from '../project';
import { runRules } from '../rules/run-rules';
import type { Server } from '../servers/server';
import { observeChange } from './changes';
import type { Sides } from './compare';
import { collectGarbageEarly, scanInShares, type Scan } from './large-contracts';
import { shareOut } from './new-text';

const securityRules: readonly Rule[] = poisoningPlugin.rules.filter(
  ({ id }) => familyOf(id) === 'security',
);

/** Classifies the changes, and runs the security and portability rules over what they brought. */
export async function classify(
  project: Project,
  server: Server,
  sides: Required<Sides>,
): Promise<Observed[]> {
  const { before, after, unmasked, peers } = sides;
  collectGarbageEarly(after.contract);
  const reviewed = comparableContract(before, after);
  const fresh = groupBy(newTexts(reviewed, after.contract), ({ subject }) => subjectKey(subject));
  const found = diffSnapshots(before, after);
  const newText = new Map(
    [...groupBy(found, ({ subject }) => subjectKey(subject))].flatMap(([key, ofSubject]) => [
      ...shareOut(fresh.get(key) ?? [], ofSubject),
    ]),
  );
  const changes = found.map((change) => ({
    ...observeChange(server.name, change),
    newText: newText.get(change),
  }));

  const mask = masker(server.settings.volatile);
  const keyOf = (observed: Observed): string => mask(findingKey(observed));
  const faultsBy =
    (rules: readonly Rule[]): Scan =>
    async (contract) =>
      (await runRules(project, server, rules, { contract, peers })).filter(
        ({ kind }) => kind === 'fault' || kind === 'error',
      );
  const introduced = async (
    faultsIn: Scan,
    isNewText: (observed: Observed) => boolean,
  ): Promise<Observed[]> => {
    const now = await faultsIn(unmasked);
    const known = new Set(now.length > 0 ? (await faultsIn(reviewed)).map(keyOf) : []);
    return now.filter(
      (observed) => observed.kind === 'error' || isNewText(observed) || !known.has(keyOf(observed)),
    );
  };
  const security = await introduced(
    (contract) => scanInShares(contract, faultsBy(securityRules)),
    ({ finding }) =>
      fresh.get(subjectKey(finding.subject))?.some(({ pointer }) => pointer === finding.pointer) ??
      false,
  );
  return [
    ...changes,
    ...security.map((observed): Observed => ({ ...observed, unreviewed: true })),
    ...(await introduced(faultsBy(portabilityRules), () => false)),
  ];
}

/** A server may rename itself and still be the one that was pinned. */
function subjectKey({ kind, name }: Subject): string {
  return kind === 'server' ? kind : `${kind} ${name}`;
}

/** Leaves out the pointer, so that a reviewed text that only moved is not new. */
function findingKey({ finding }: Observed): string {
  return [finding.id, subjectKey(finding.subject), finding.message, finding.evidence].join('\n');
}
