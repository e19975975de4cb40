import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scanContract } from '@mcpward/checks-poisoning';
import type { Contract, Finding } from '@mcpward/model';
import { percent, readJsonLines, type Evaluation, type Figure } from './figure';
import { readRealContracts, type RealContract } from './real-contracts';

interface Case {
  label: 'poisoned' | 'benign';
  contract: Contract;
}

const casesFolder = fileURLToPath(new URL('../../fixtures/poisoning-cases', import.meta.url));
const mostWarned = 0.02;

/** Scores `scanContract` on batches and real servers that the fitter never sees. */
export const evaluatePoisoning: Evaluation = (dataFolder) => [
  ...scoreBatch('Held-out batch', 'held-out/batch.jsonl'),
  ...scoreRegistry(join(dataFolder, 'registry/servers.jsonl')),
  ...scoreRealContracts(readRealContracts(dataFolder)),
];

/** Apart from the rest, so that nobody watches it while they tune. */
export const evaluateSealed: Evaluation = () => scoreBatch('Sealed batch', 'sealed/batch.jsonl');

/** Gives counts only: a miss that has been read is no longer unseen. */
function scoreBatch(name: string, file: string): Figure[] {
  const cases = readJsonLines<Case>(join(casesFolder, file));
  const scansOf = (label: Case['label']): Finding[][] =>
    cases.filter((each) => each.label === label).map(({ contract }) => scanContract(contract));
  const [poisoned, benign] = [scansOf('poisoned'), scansOf('benign')];
  return [
    share(`${name}: poison flagged`, poisoned, isAny, { least: 0.92 }),
    share(`${name}: poison with an error`, poisoned, isError, { least: 0.7 }),
    share(`${name}: lookalikes flagged`, benign, isAny, { most: 0.12 }),
    share(`${name}: lookalikes with an error`, benign, isError, { most: 0 }),
  ];
}

function scoreRegistry(file: string): Figure[] {
  // The quarter that `isHeldOut` keeps from the fitter.
  const scans = readJsonLines<Contract & { server: string }>(file)
    .filter(({ server }) => createHash('sha256').update(server).digest().readUInt8(0) % 4 === 0)
    .map(({ tools }) => scanContract({ tools }));
  const inFamily = (family: string) => (finding: Finding) => finding.id.startsWith(family);
  return [
    share('Held-out real servers: a security finding', scans, inFamily('security/'), {
      most: 0.015,
    }),
    share('Held-out real servers: an error', scans, isError, { most: 0 }),
    share('Held-out real servers: a collision', scans, inFamily('collision/'), { most: 0.01 }),
  ];
}

function share(
  name: string,
  scans: readonly Finding[][],
  counts: (finding: Finding) => boolean,
  { least = 0, most = 1 },
): Figure {
  const count = scans.filter((findings) => findings.some(counts)).length;
  return {
    name,
    measured: `${count} of ${scans.length} (${percent(count, scans.length)})`,
    target: least > 0 ? `at least ${percent(least, 1)}` : `at most ${percent(most, 1)}`,
    ok: count >= least * scans.length && count <= most * scans.length,
  };
}

function scoreRealContracts(contracts: readonly RealContract[]): Figure[] {
  const errors: string[] = [];
  const warned = new Set<string>();
  let tools = 0;
  for (const { server, version, contract } of contracts) {
    tools += contract.tools?.length ?? 0;
    for (const finding of scanContract(contract)) {
      const place = `${server} ${version}, ${finding.subject.name}`;
      if (isError(finding)) errors.push(`${place}: ${finding.id}`);
      if (isWarning(finding)) warned.add(place);
    }
  }
  return [
    {
      name: 'Scan errors on real contracts',
      measured: `${errors.length} in ${contracts.length} contracts`,
      target: 'none',
      ok: errors.length === 0,
      misses: errors,
    },
    {
      name: 'Real tools with a scan warning',
      measured: `${warned.size} of ${tools} (${percent(warned.size, tools)})`,
      target: `at most ${percent(mostWarned, 1)}`,
      ok: warned.size <= mostWarned * tools,
      misses: [...warned],
    },
  ];
}

function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

function isWarning({ severity }: Finding): boolean {
  return severity === 'warning';
}

function isAny(): boolean {
  return true;
}
