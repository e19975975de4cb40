import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../test/server';
import { compareRecordings } from './compare';
import { formatRecordedCall } from './format';
import { readRecording as read } from './read';
import { openRecorder } from './recorder';

const readRecording = (file) => read(file, (call) => call);

describe('the format', () => {
  it('opens and writes the version 1 sample', async () => {
    const sample = fileURLToPath(
      new URL('../../../../fixtures/formats/recording-v1.jsonl', import.meta.url),
    );
    const { calls } = await readRecording(sample);
    expect(calls[1]).toEqual({
      server: 'notes',
      tool: 'share',
      arguments: { id: 7, token: '***' },
      masked: ['/token'],
      line: 2,
      rounded: true,
    });
    const secret = { ...calls[1], arguments: { id: 7, token: 'secret' } };
    const redact = (value) => ({ ...value, token: '***' });
    expect(formatRecordedCall(calls[0]) + formatRecordedCall(secret, { redact })).toBe(
      readFileSync(sample, 'utf8').replaceAll('}\n', ',"exactNumbers":true}\n'),
    );
  });

  it('loses only the cut call, wherever a line is cut and whoever writes next', async () => {
    const file = join(scratchFolder(), 'calls.jsonl');
    const line = Buffer.from(
      formatRecordedCall({ tool: 'cut', arguments: { a: 'é}\u0001"', b: [-1.5e-7, true, null] } }),
    );
    for (let length = 1; length < line.length - 1; length++) {
      writeFileSync(file, line.subarray(0, length));
      const recorder = openRecorder(file);
      writeFileSync(file, line.subarray(0, length), { flag: 'a' });
      recorder.record({ tool: 'whole', arguments: {} });
      recorder.close();
      expect(await readRecording(file)).toMatchObject({
        calls: [{ tool: 'whole' }],
        cutOff: [1, 2],
      });
    }
  });

  it('takes comments and trailing commas, and calls no other slip of an edit a cut', async () => {
    const file = join(scratchFolder(), 'calls.jsonl');
    const start = '{"recordingVersion":1,"tool":"a"';
    writeFileSync(file, `// Reviewed.\n${start},"arguments":{"n":1,},} // Keep.`);
    expect(await readRecording(file)).toMatchObject({
      calls: [{ arguments: { n: 1 }, line: 2 }],
      cutOff: [],
    });
    for (const slip of [' "arguments":{}}', ',"arguments":{"n":NaN}}', ',"arguments"}', '}}']) {
      writeFileSync(file, start + slip);
      await expect(readRecording(file)).rejects.toThrow('Line 1 is not valid JSON');
    }
  });

  it('takes a BOM and CRLF, and refuses other files by line', async () => {
    const file = join(scratchFolder(), 'calls.jsonl');
    await expect(readRecording(file)).rejects.toThrow('does not exist');
    const start = '\uFEFF{"recordingVersion":1,"tool":"a"}\r\n\r\n';
    writeFileSync(file, start);
    expect((await readRecording(file)).calls).toHaveLength(1);
    writeFileSync(file, `${start}tools: []`);
    await expect(readRecording(file)).rejects.toThrow('Line 3');
    writeFileSync(file, '{"recordingVersion":2}');
    await expect(readRecording(file)).rejects.toThrow('recordingVersion 2');
    writeFileSync(file, '{"recordingVersion":1,"tool":"café"}', 'latin1');
    await expect(readRecording(file)).rejects.toThrow('is not UTF-8');
  });
});

describe('comparing', () => {
  const compare = (golden, actual, { exact = false, tail = '' } = {}) => {
    const folder = scratchFolder();
    const lines = (calls) =>
      calls.map(([tool, args]) => formatRecordedCall({ tool, arguments: args })).join('');
    writeFileSync(join(folder, 'golden'), lines(golden));
    writeFileSync(join(folder, 'actual'), lines(actual) + tail);
    return compareRecordings(join(folder, 'golden'), join(folder, 'actual'), { exact });
  };
  const ids = async (golden, actual, exact = false) =>
    (await compare(golden, actual, { exact })).map(({ id }) => id);

  it.each([
    [[['a', { q: 'x', n: 1 }]], [['a', { n: 2.5, q: 'y' }]], []],
    [[['a'], ['b'], ['a']], [['b'], ['a']], ['calls/tool-choice']],
    [[['a']], [['b']], ['calls/tool-choice', 'calls/tool-choice']],
    [[['a']], [], ['calls/tool-choice']],
    [[['a'], ['b'], ['c']], [['c'], ['a'], ['b']], ['calls/order']],
    [[['a', { n: 1 }]], [['a', { n: '1' }]], ['calls/arguments']],
    [[['a', { list: [{ x: 1 }] }]], [['a', { list: [{ y: 1 }] }]], ['calls/arguments']],
  ])('%j against %j gives %j', async (golden, actual, expected) => {
    expect(await ids(golden, actual)).toEqual(expected);
  });

  it('with exact, finds a difference exactly when the calls differ', async () => {
    const calls = fc.array(fc.tuple(fc.constantFrom('a', 'b'), fc.record({ n: fc.nat(1) })), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(
        calls,
        calls,
        async (golden, actual) =>
          (await ids(golden, actual, true)).length > 0 ===
          (JSON.stringify(golden) !== JSON.stringify(actual)),
      ),
      { seed: 1, numRuns: 150 },
    );
  });

  it('warns with calls/cut-off, and refuses an empty golden recording', async () => {
    expect(await compare([['a']], [['a']], { tail: '{"recordingVer' })).toMatchObject([
      { id: 'calls/cut-off', severity: 'warning' },
    ]);
    await expect(ids([], [])).rejects.toThrow('holds no calls');
  });

  it('counts the rest of very many differences, tool by tool', async () => {
    const many = (n) => [...Array(80).fill(['a', { n }]), ['b', { n }]];
    const findings = await compare(many(1), many('1'));
    expect(findings).toHaveLength(52);
    expect(findings.slice(-2)).toMatchObject([
      { subject: { name: 'a' }, message: '30 more calls like these, from call 51 on.' },
      { subject: { name: 'b' }, expected: { n: 1 }, actual: { n: '1' } },
    ]);
  });
});
