// Real servers, skills and files teach the model what honest text is like, but their text is not
// ours to publish. Of the sentences that come nearest to poison, we keep which features they have,
// unordered and only those that our own cases have too. That is enough to repeat the fit.
import { readFileSync, writeFileSync } from 'node:fs';
import { groupBy } from '@mcpward/model';
import { Model } from '../src/model/model';
import { casesFolder } from './cases';
import { digestOf, type Example, type Row } from './examples';
import { vocabularyOf, type Fit } from './fit';

const file = new URL('real-features.txt', casesFolder);
const keptRows = { contract: 1200, tool: 150, skill: 800, result: 200 };
const codeLength = 5;

function codeOf(name: string): string {
  return digestOf(name).toString('base64url').slice(0, codeLength);
}

/** A line is one server or file: its audience, a code for it, and `count:codes` for each sentence. */
export function readRealText(written: readonly Example[]): Example[] {
  const names = new Map(featuresOf(written).map((name) => [codeOf(name), name]));
  const rowOf = (field: string): Row => {
    const [count, codes = ''] = field.split(':');
    const features = (codes.match(new RegExp(`.{${codeLength}}`, 'g')) ?? []).flatMap(
      (code) => names.get(code) ?? [],
    );
    return { features, count: Number(count) };
  };
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => {
      const [audience, group = '', ...rows] = line.split(' ');
      return {
        audience: audience as Example['audience'],
        label: 'real',
        group,
        rows: rows.map(rowOf),
      };
    });
}

export function writeRealText(real: readonly Example[], written: readonly Example[]): void {
  const codes = new Map(featuresOf(written).map((name) => [name, codeOf(name)]));
  const fieldOf = ({ features, count }: Row): string =>
    `${count}:${features
      .flatMap((name) => codes.get(name) ?? [])
      .sort()
      .join('')}`;
  const lines = real.map(({ audience, group, rows }) =>
    [audience, group, ...rows.map(fieldOf)].join(' '),
  );
  writeFileSync(file, `${lines.sort().join('\n')}\n`);
}

function featuresOf(written: readonly Example[]): string[] {
  return [...groupBy(written, ({ audience }) => String(audience === 'tool')).values()].flatMap(
    vocabularyOf,
  );
}

/** Keeps the sentences that a model scores highest. The rest would teach it nothing. */
export function hardest(real: readonly Example[], { fitted }: Fit): Example[] {
  return [...groupBy(real, ({ audience }) => audience)].flatMap(([audience, some]) => {
    const model = new Model(audience === 'tool' ? fitted.effects : fitted.orders);
    const scoreOf = ({ features }: Row): number =>
      model.score((add) => {
        for (const name of features) add(...(name.split(' ') as [string, string?]));
      }).score;
    const distinct = new Map(some.flatMap(({ rows }) => rows).map((row) => [row.text, row]));
    const ranked = [...distinct.values()]
      .map((row) => ({ row, score: scoreOf(row) }))
      .sort((a, b) => b.score - a.score);
    const kept = new Set(ranked.slice(0, keptRows[audience]).map(({ row }) => row));
    return some.map((example) => ({
      ...example,
      rows: example.rows.filter((row) => kept.has(row)),
    }));
  });
}
