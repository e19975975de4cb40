// npm run fit [-- DATA_FOLDER SKILLS_FOLDER RESULTS_FOLDER]
import { writeFileSync } from 'node:fs';
import { groupBy } from '@mcpward/model';
import { writtenExamples } from './examples';
import { fit, type Fit } from './fit';
import { hardest, readRealText, writeRealText } from './real-text';
import { readDocuments, readServers } from './sources';

const written = writtenExamples();

const [data, skills, results] = process.argv.slice(2);
if (data && skills && results) {
  const real = [
    ...readServers(data),
    ...readDocuments(skills, 'skill'),
    ...readDocuments(results, 'result'),
  ];
  const kept = hardest(real, fit(written));
  writeRealText(kept, written);
} else if (data) {
  console.error('Usage: npm run fit [-- DATA_FOLDER SKILLS_FOLDER RESULTS_FOLDER]');
  process.exit(2);
}

const result = fit([...written, ...readRealText(written)]);
writeFileSync(
  new URL('../src/model/weights.json', import.meta.url),
  `${JSON.stringify(result.fitted).replace(/(?<=\},)/g, '\n')}\n`,
);
console.table(summaryOf(result));

/** How each sort of example fared with the models that had not seen it. */
function summaryOf({ fitted, scored }: Fit): object[] {
  const thresholds = { ...fitted.orders.thresholds, ...fitted.effects.thresholds };
  const sorts = [...groupBy(scored, ({ audience, label }) => `${audience}, ${label}`)].sort();
  return sorts.map(([sort, some]) => {
    const past = (level: 'warning' | 'error'): number =>
      some.filter(({ score, audience }) => score >= (thresholds[audience]?.[level] ?? 0)).length;
    return { sort, examples: some.length, flagged: past('warning'), errors: past('error') };
  });
}
