import { resolve } from 'node:path';
import { asObject, type JsonObject } from '@mcpward/model';
import { sameJson } from '@mcpward/model/exact-json';
import { describeAnswer } from '../../call';
import type { Assertion, Exchange, Verdict } from '../../cases/assertion';
import { NewerGoldenError, readGolden, writeGolden, type Golden } from '../../cases/golden-file';
import { goldenForm, roundedForm } from '../../cases/golden-form';

export const golden: Assertion = {
  id: 'behavioral/golden',
  severity: 'error',
  summary: 'A reply equals its golden file.',
  help: 'A golden file holds a reply that someone reviewed. If the difference is intended, run `mcpward run --update-golden` and commit the file. Leave ids and times out with `mask` or `mask_text`.',
  async judge(exchange) {
    const { expect, options, reply, settledGoldens } = exchange;
    const name = expect.golden;
    if (name === undefined) return [];
    const file = resolve(options.root ?? '.', name);
    const actual = goldenForm(reply, expect, options.redact);
    const read = async (): Promise<Golden | undefined> => {
      const stored = await readGolden(file);
      if (!stored) return undefined;
      const formOf = (value: unknown): JsonObject =>
        goldenForm(asObject(value), expect, options.redact);
      const restored = formOf(options.restore?.(stored.reply));
      const fits = options.restore !== undefined && sameJson(restored, actual);
      return { ...stored, reply: fits ? restored : formOf(stored.reply) };
    };
    // Of two cases that share a file, the second must agree with the first even during an update.
    if (!options.updateGolden || settledGoldens.has(file)) {
      const stored = await read();
      const roundsAlike = stored?.rounded && sameJson(stored.reply, roundedForm(actual, expect));
      return [compare(name, roundsAlike ? actual : stored?.reply, actual)];
    }

    settledGoldens.add(file);
    const expected = await read().catch((error: unknown) => {
      if (error instanceof NewerGoldenError) throw error;
    });
    if (expected && !expected.rounded && sameJson(expected.reply, actual)) {
      return [compare(name, expected.reply, actual)];
    }
    if (isUnexpectedError(exchange)) {
      const message = `Did not write ${describeAnswer(exchange.answer)} to ${name}.`;
      return [
        { kind: 'fault', message, remedy: 'If the error is intended, expect `rejected: true`.' },
      ];
    }
    await writeGolden(file, actual);
    options.onGoldenWritten?.(file);
    return [{ kind: 'pass', message: `Wrote ${name}.` }];
  },
};

function compare(name: string, expected: JsonObject | undefined, actual: JsonObject): Verdict {
  if (expected && sameJson(expected, actual))
    return { kind: 'pass', message: `The reply equals ${name}.` };
  return {
    kind: 'fault',
    message: expected ? `The reply differs from ${name}.` : `The golden file ${name} is missing.`,
    expected,
    actual,
    remedy: 'If the reply is right, write it with `mcpward run --update-golden`.',
  };
}

function isUnexpectedError({ answer, expect }: Exchange): boolean {
  const expectsError =
    expect.rejected === true ||
    expect.tool_is_error === true ||
    expect.protocol_error_code !== undefined;
  return answer.layer !== 'result' && !expectsError;
}
