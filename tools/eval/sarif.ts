import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeLockfile } from '@mcpward/lockfile';
import type { Contract } from '@mcpward/model';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import type { Log, Result, Run } from 'sarif';
import { runCli } from '../run-cli';
import { readJsonLines, type Evaluation, type Figure } from './figure';
import { readRealContracts } from './real-contracts';

/** Holds the CLI's SARIF to the OASIS schema and to what GitHub code scanning asks beyond it. */
export const evaluateSarif: Evaluation = async (dataFolder) => {
  const cwd = mkdtempSync(join(tmpdir(), 'mcpward-sarif-'));
  try {
    await writeInputs(dataFolder, cwd);
    // A result with no file of its own points at the project's manifest.
    writeFileSync(join(cwd, 'package.json'), '{}');
    const sarifOf = (exits: number, ...args: string[]): Log =>
      JSON.parse(runCli([...args, '--reporter', 'sarif'], { cwd, exits })) as Log;
    const logs = [
      sarifOf(1, 'diff', 'old.lock.json', 'new.lock.json'),
      sarifOf(1, 'scan', 'poisoned.lock.json'),
      sarifOf(0, 'diff', 'old.lock.json', 'old.lock.json'),
      sarifOf(2, 'diff', 'old.lock.json', 'missing.lock.json'),
    ];
    const runs = logs.flatMap((log) => log.runs);
    return [schemaFigure(logs, dataFolder), githubFigure(runs), placeFigure(runs, cwd)];
  } finally {
    rmSync(cwd, { recursive: true });
  }
};

/** Each real upgrade, and each poisoning case, becomes one server of a lockfile. */
async function writeInputs(dataFolder: string, folder: string): Promise<void> {
  const write = (file: string, servers: { id: string; contract: Contract }[]): Promise<void> =>
    writeLockfile(join(folder, file), {
      servers: new Map(servers.map(({ id, contract }) => [id, { contract }])),
    });
  const upgrades = readRealContracts(dataFolder).flatMap((after, index, all) => {
    const before = all[index - 1];
    return before?.server === after.server
      ? [{ id: `${after.server}-${after.version}`, before, after }]
      : [];
  });
  await write(
    'old.lock.json',
    upgrades.map(({ id, before }) => ({ id, contract: before.contract })),
  );
  await write(
    'new.lock.json',
    upgrades.map(({ id, after }) => ({ id, contract: after.contract })),
  );
  await write('poisoned.lock.json', readJsonLines(join(dataFolder, 'poisoning-cases.jsonl')));
}

function schemaFigure(logs: Log[], dataFolder: string): Figure {
  const schema = JSON.parse(
    readFileSync(join(dataFolder, 'sarif-schema-2.1.0.json'), 'utf8'),
  ) as object;
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  const validate = ajv.compile(schema);
  const misses = logs.flatMap((log) => (validate(log) ? [] : [ajv.errorsText(validate.errors)]));
  return figure('SARIF logs valid against the OASIS schema', logs.length, misses);
}

function githubFigure(runs: Run[]): Figure {
  const verdicts = runs.flatMap(({ tool, results = [] }) => {
    const described = tool.driver.rules?.filter(
      (rule) => rule.shortDescription?.text && rule.fullDescription?.text && rule.help?.text,
    );
    const ruleIds = new Set(described?.map(({ id }) => id));
    const fingerprints = new Set<string | undefined>([undefined]);
    return results.map((result) => {
      const fingerprint = result.partialFingerprints?.primaryLocationLineHash;
      const isNew = !fingerprints.has(fingerprint);
      fingerprints.add(fingerprint);
      const { uri, line } = placeOf(result);
      const isPlaced = /^[^/:][^:]*$/.test(uri) && line > 0;
      return isNew && isPlaced && ruleIds.has(result.ruleId ?? '') ? [] : [headlineOf(result)];
    });
  });
  return figure(
    'SARIF results with rule help, a relative place and their own fingerprint',
    verdicts.length,
    verdicts.flat(),
  );
}

/** A removed tool has no line in the new lockfile, so it points at its server. */
function placeFigure(runs: Run[], folder: string): Figure {
  const files = new Map<string, string[]>();
  const verdicts = runs
    .flatMap(({ results = [] }) => results)
    .flatMap((result) => {
      const tool = /^[^:,]*, tool ([\w.-]+):/.exec(headlineOf(result))?.[1];
      if (tool === undefined || result.ruleId === 'drift-tool_removed') return [];
      const { uri, line } = placeOf(result);
      if (!files.has(uri)) files.set(uri, readFileSync(join(folder, uri), 'utf8').split('\n'));
      return [files.get(uri)?.[line - 1]?.includes(`"${tool}"`) ? [] : [headlineOf(result)]];
    });
  return figure(
    "SARIF results on a tool that point at that tool's line",
    verdicts.length,
    verdicts.flat(),
  );
}

function placeOf({ locations }: Result): { uri: string; line: number } {
  const { artifactLocation, region } = locations?.[0]?.physicalLocation ?? {};
  return { uri: artifactLocation?.uri ?? '', line: region?.startLine ?? 0 };
}

function headlineOf({ message }: Result): string {
  return message.text?.split('\n')[0] ?? '';
}

function figure(name: string, total: number, misses: string[]): Figure {
  const ok = total > 0 && misses.length === 0;
  return { name, measured: `${total - misses.length} of ${total}`, target: 'all', ok, misses };
}
