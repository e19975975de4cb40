import { join } from 'node:path';
import { checkInclusion, type Dialect } from '@mcpward/schema';
import { Ajv } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { percent, readJsonLines, type Evaluation, type Figure } from './figure';

interface Case {
  id: string;
  dialect: Dialect;
  sub: object | boolean;
  super: object | boolean;
  included: boolean;
}

const leastDecided = 0.98;
const mostSeconds = 30;
const validators = { 'draft-07': Ajv, '2019-09': Ajv2019, '2020-12': Ajv2020 };

/**
 * Scores `checkInclusion` on the JSON Schema containment test suite. An answer that differs from
 * its label is wrong, unless it has a witness that stock ajv confirms: that disproves the label.
 */
export const containment: Evaluation = (dataFolder) => {
  const cases = readJsonLines<Case>(join(dataFolder, 'containment', 'cases.jsonl'));

  const started = process.cpuUsage();
  const answers = cases.map((question) => ({
    question,
    answer: checkInclusion(question.sub, question.super, { dialect: question.dialect }),
  }));
  const { user, system } = process.cpuUsage(started);
  const seconds = (user + system) / 1e6;

  const undecided: string[] = [];
  const wrong: string[] = [];
  const disproved: string[] = [];
  for (const { question, answer } of answers) {
    const { id, included } = question;
    if (answer.verdict === 'undecided') {
      undecided.push(`${id}: ${answer.reason}`);
    } else if (answer.verdict === 'included') {
      if (!included) wrong.push(`${id}: included`);
    } else {
      const shown = `${id}: witness ${JSON.stringify(answer.witness)}`;
      if (!isWitness(question, answer.witness)) wrong.push(shown);
      else if (included) disproved.push(shown);
    }
  }
  const decided = cases.length - undecided.length;

  return [
    hardQuestions(dataFolder),
    {
      name: 'Containment questions decided',
      measured: `${decided} of ${cases.length} (${percent(decided, cases.length)})`,
      target: `at least ${percent(leastDecided, 1)}`,
      ok: decided >= leastDecided * cases.length,
      misses: undecided,
    },
    {
      name: 'Containment questions answered wrongly',
      measured: String(wrong.length),
      target: 'none',
      ok: wrong.length === 0,
      misses: wrong,
    },
    {
      name: 'Containment answers against the label, with a witness that stock ajv confirms',
      measured: String(disproved.length),
      target: 'reported only',
      ok: true,
      misses: disproved,
    },
    {
      name: 'Containment suite, CPU time',
      measured: `${seconds.toFixed(1)} s`,
      target: `at most ${mostSeconds} s`,
      ok: seconds <= mostSeconds,
    },
  ];
};

/** Kinds of question that real schemas raise, and that the suite lacks. */
function hardQuestions(dataFolder: string): Figure {
  const questions = readJsonLines<{ name: string; sub: unknown; sup: unknown; included: boolean }>(
    join(dataFolder, 'undecided.jsonl'),
  );
  const misses = questions
    .filter(
      ({ sub, sup, included }) =>
        checkInclusion(sub, sup).verdict !== (included ? 'included' : 'not-included'),
    )
    .map(({ name }) => name);
  return {
    name: 'Hard inclusion questions, model-labelled, answered rightly',
    measured: `${questions.length - misses.length} of ${questions.length}`,
    target: 'all',
    ok: misses.length === 0,
    misses,
  };
}

function isWitness({ dialect, sub, super: sup }: Case, value: unknown): boolean {
  const accepts = (schema: object | boolean): boolean =>
    new validators[dialect]({
      strict: false,
      logger: false,
      meta: false,
      validateSchema: false,
      validateFormats: false,
    }).validate(schema, value);
  return accepts(sub) && !accepts(sup);
}
