import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { labelFlows } from '@mcpward/checks-poisoning';
import type { FlowRole, JsonObject } from '@mcpward/model';
import { flowRoles } from '@mcpward/model/internal';
import { percent, readJsonLines, type Figure } from './figure';

interface Listed {
  source: string;
  server: string;
  tools: JsonObject[];
}

interface Guess {
  name: string;
  roles: string[];
}

const samples = {
  'sample-1.txt': 'tuned on',
  'sample-2.txt': 'also tuned on',
  'sample-3.txt': 'labelled after the tuning',
};
const roles = Object.keys(flowRoles) as FlowRole[];
const least = { precision: 0.6, recall: 0.6 };

/** The guessed labels of real tools, against those in `fixtures/tool-labels`. */
export function evaluateLabels(dataFolder: string): Figure[] {
  const guesses = guessAll(readJsonLines<Listed>(join(dataFolder, 'registry/servers.jsonl')));
  return Object.entries(samples).map(([file, use]) => {
    const cases = readFileSync(
      new URL(`../../fixtures/tool-labels/${file}`, import.meta.url),
      'utf8',
    )
      .trim()
      .split(/\r?\n/)
      .map((line) => {
        const [reference = '', ...expected] = line.split(' ');
        const guess = guesses.get(reference);
        if (!guess) throw new Error(`${file}: the data has no tool ${reference}.`);
        return { ...guess, expected };
      });
    const scores = roles.map((role) => score(role, cases));
    const misses = cases
      .filter(({ roles, expected }) => roles.join() !== expected.join())
      .map(({ name, roles, expected }) => `${name}: [${roles.join()}], not [${expected.join()}]`);
    const right = `all three right for ${percent(cases.length - misses.length, cases.length)}`;
    return {
      name: `Labels: ${cases.length} real tools, model-labelled, ${use}`,
      measured: [right, ...scores.map(({ text }) => text)].join('; '),
      target: `for each label, precision of ${percent(least.precision, 1)} and recall of ${percent(least.recall, 1)}`,
      ok: scores.every(({ ok }) => ok),
      misses,
    };
  });
}

function guessAll(servers: readonly Listed[]): Map<string, Guess> {
  return new Map(
    servers.flatMap(({ source, server, tools }) =>
      labelFlows(tools).map((labels, index): [string, Guess] => {
        const tool = String(tools[index]?.name);
        const seed = JSON.stringify(['labels', source, server, tool]);
        const reference = createHash('sha256').update(seed).digest('hex').slice(0, 12);
        return [reference, { name: `${server} ${tool}`, roles: labels.map(({ name }) => name) }];
      }),
    ),
  );
}

function score(
  role: FlowRole,
  cases: readonly (Guess & { expected: string[] })[],
): { text: string; ok: boolean } {
  const guessed = cases.filter(({ roles }) => roles.includes(role));
  const real = cases.filter(({ expected }) => expected.includes(role)).length;
  const hits = guessed.filter(({ expected }) => expected.includes(role)).length;
  return {
    text: `${role}: finds ${hits} of ${real}, and ${guessed.length - hits} wrongly`,
    ok: hits >= guessed.length * least.precision && hits >= real * least.recall,
  };
}
