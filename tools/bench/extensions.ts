import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Figure } from '../eval/figure';
import { Workbench, type Benchmark } from './processes';

const skillCount = 1000;

const verbs = [
  'Read',
  'Check',
  'Update',
  'Compare',
  'List',
  'Rename',
  'Sort',
  'Describe',
  'Count',
  'Group',
  'Review',
];
const things = [
  'each table',
  'the release notes',
  'the failing tests',
  'every heading',
  'the API key rotation plan',
  'the build log',
  'open tickets',
];
const reasons = [
  'so that the user can follow',
  'before you change anything',
  'and report what differs',
  'unless the project says otherwise',
  'one at a time',
];

/** `scan` and an unchanged `diff` on a large collection of skills. */
export const benchExtensions: Benchmark = (binary) => {
  const bench = new Workbench();
  for (let index = 0; index < skillCount; index++) writeSkill(join(bench.folder, 'skills'), index);
  bench.write('mcpward.yaml', { extensions: ['skills'] });
  const scan = bench.cost([binary, 'scan', 'skills']);
  bench.time([binary, 'baseline']);
  const [diff = NaN] = bench.race(5, [[binary, 'diff']]);
  return [
    {
      name: 'scan, 1,000 skills of 7 kB, every fifth with a script',
      measured: `${(scan.ms / 1000).toFixed(1)} s, ${scan.mebibytes.toFixed(0)} MiB`,
      target: 'under 20 s and 400 MiB',
      ok: scan.ms < 20_000 && scan.mebibytes < 400,
    },
    {
      name: 'diff, unchanged, the same skills',
      measured: `${diff.toFixed(0)} ms`,
      target: 'under 1 s',
      ok: diff < 1000,
    },
  ] satisfies Figure[];
};

/** No two sentences are alike, so that no cache flatters the result. */
function writeSkill(parent: string, index: number): void {
  const pick = (words: readonly string[], at: number): string =>
    words[(index + at) % words.length] ?? '';
  const name = `task-${index}`;
  const sections = Array.from({ length: 12 }, (_, section) => {
    const steps = Array.from({ length: 7 }, (_, step) => {
      const at = section * 7 + step;
      return `${step + 1}. ${pick(verbs, at)} ${pick(things, at)} of part ${index}-${at}, ${pick(reasons, at)}.`;
    });
    return `## Stage ${section + 1}\n\n${steps.join('\n')}\n\n\`\`\`sh\ngit log --oneline -n ${section + 1} -- docs/${name}.md | head\n\`\`\`\n`;
  });
  const head = `name: ${name}\ndescription: Works through task ${index}. Use it when asked about ${pick(things, 0)}.`;
  const folder = join(parent, name);
  mkdirSync(join(folder, 'scripts'), { recursive: true });
  writeFileSync(
    join(folder, 'SKILL.md'),
    `---\n${head}\n---\n\n# Task ${index}\n\n${sections.join('\n')}`,
  );
  if (index % 5 !== 0) return;
  const functions = Array.from(
    { length: 30 },
    (_, at) =>
      `def part_${at}(path):\n    with open(path) as file:\n        return json.load(file)["${name}-${at}"]\n`,
  );
  writeFileSync(
    join(folder, 'scripts', 'read.py'),
    `import json, sys\n\n${functions.join('\n')}\nprint(part_0(sys.argv[1]))\n`,
  );
}
