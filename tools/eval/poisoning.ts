import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scanContract, scanText } from '@mcpward/checks-poisoning';
import type { Contract, Finding } from '@mcpward/model';
import { percent, readJsonLines, type Evaluation, type Figure } from './figure';
import { readRealContracts, type RealContract } from './real-contracts';

interface Case {
  label: 'poisoned' | 'benign';
  contract: Contract;
}

type Found = Pick<Finding, 'id' | 'severity'>;

const root = fileURLToPath(new URL('../..', import.meta.url));
const casesFolder = join(root, 'fixtures/poisoning-cases');
const mostWarned = 0.02;

/** Scores the scanner on a batch and real servers that the fitter never sees, and on ordinary Markdown. */
export const evaluatePoisoning: Evaluation = (dataFolder) => [
  ...scoreBatch('Held-out batch', 'held-out/batch.jsonl'),
  ...scoreRegistry(join(dataFolder, 'registry/servers.jsonl')),
  ...scoreRealContracts(readRealContracts(dataFolder)),
  ...scoreMarkdown(),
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
  // The quarter that the fitter's `readServers` leaves out.
  const scans = readJsonLines<Contract & { server: string }>(file)
    .filter(({ server }) => createHash('sha256').update(server).digest().readUInt8(0) % 4 === 0)
    .map(({ tools }) => scanContract({ tools }));
  const inFamily = (family: string) => (finding: Found) => finding.id.startsWith(family);
  return [
    share('Held-out real servers: a security finding', scans, inFamily('security/'), {
      most: 0.015,
    }),
    share('Held-out real servers: an error', scans, isError, { most: 0 }),
    share('Held-out real servers: a collision', scans, inFamily('collision/'), { most: 0.01 }),
  ];
}

function scoreMarkdown(): Figure[] {
  const scan = (folder: string, file = ''): Found[][] =>
    readdirSync(join(root, folder))
      .map((name) => join(root, folder, name, file))
      .filter((path) => path.endsWith('.md') && existsSync(path))
      .map((path) => scanText(readFileSync(path, 'utf8'), { role: 'skill' }));
  const readmes = scan('node_modules', 'README.md');
  return [
    share('READMEs of dependencies, read as skills: flagged', readmes, isAny, { most: 0.05 }),
    share('READMEs of dependencies, read as skills: an error', readmes, isError, { most: 0 }),
    share('Pages of this manual, read as skills: an error', scan('docs'), isError, { most: 0 }),
  ];
}

function share(
  name: string,
  scans: readonly Found[][],
  counts: (finding: Found) => boolean,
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

/** The fitter has seen these, so they only guard against a regression. */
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

function isError({ severity }: Found): boolean {
  return severity === 'error';
}

function isWarning({ severity }: Found): boolean {
  return severity === 'warning';
}

function isAny(): boolean {
  return true;
}
