// npm run eval -- DATA_FOLDER [NAME…]
// npm run eval -- --install CACHE_FOLDER

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { evaluateCode, evaluateReleases } from './code/evaluate';
import { containment } from './containment';
import { evaluateDrift } from './drift';
import { evaluateExtensions } from './extensions';
import { showFigures, type Evaluation } from './figure';
import { evaluateLabels } from './labels';
import { evaluatePoisoning, evaluateSealed } from './poisoning';
import { evaluateResults } from './results';
import { evaluateSarif } from './sarif';
import { evaluateUpgrades } from './upgrades';

const evaluations: Record<string, Evaluation> = {
  drift: evaluateDrift,
  containment,
  upgrades: evaluateUpgrades,
  poisoning: evaluatePoisoning,
  sealed: evaluateSealed,
  results: evaluateResults,
  labels: evaluateLabels,
  sarif: evaluateSarif,
  extensions: evaluateExtensions,
  code: evaluateCode,
};

const { values, positionals } = parseArgs({
  options: { install: { type: 'string' } },
  allowPositionals: true,
});
const [folder, ...chosen] = positionals;
const isUsable = folder === undefined ? values.install : existsSync(folder);
if (!isUsable || chosen.some((name) => !(name in evaluations))) {
  console.error(`Usage: npm run eval -- DATA_FOLDER [${Object.keys(evaluations).join('|')}…]`);
  console.error('       npm run eval -- --install CACHE_FOLDER   (fetches real servers)');
  process.exit(2);
}
for (const [name, evaluate] of Object.entries(evaluations)) {
  if (folder && (chosen.length === 0 || chosen.includes(name))) {
    showFigures(await evaluate(resolve(folder)));
  }
}
if (values.install) showFigures(evaluateReleases(resolve(values.install)));
