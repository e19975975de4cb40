import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runFamily, scratchFolder, serve, structured, text, toolError } from '../../../test/server';

async function check(root, response, expectations = {}, options = {}) {
  const { connection } = await serve({ tool: { respond: () => response } });
  const cases = [{ name: 'case', expect: { golden: 'reply.json', ...expectations } }];
  const outcomes = await runFamily('behavioral', connection, {
    suites: [{ tool: 'tool', cases }],
    root,
    ...options,
  });
  return outcomes.find((finding) => finding.id === 'behavioral/golden');
}
const update = { updateGolden: true };

describe('behavioral/golden', () => {
  it('fails until the file is written, and again when the reply changes', async () => {
    const root = join(scratchFolder(), 'new');
    expect(await check(root, text('a'))).toMatchObject({ kind: 'fault' });
    expect(existsSync(root)).toBe(false);
    expect(await check(root, text('a'), {}, update)).toMatchObject({
      message: 'Wrote reply.json.',
    });
    expect(await check(root, text('a'))).toMatchObject({ kind: 'pass' });
    expect(await check(root, text('b'))).toMatchObject({
      kind: 'fault',
      expected: text('a').result,
      actual: text('b').result,
    });
  });

  it.each([
    [{ mask: ['$..id'] }, (id, name) => structured({ list: [{ id, name }] })],
    [{ mask: ['json:$.id'] }, (id, name) => text(JSON.stringify({ id, name }))],
    [{ mask_text: ['\\d+', 'ask'] }, (id, name) => text(`Saved ${name} as ${id}`)],
  ])('leaves out only what %j masks', async (masks, respond) => {
    const root = scratchFolder();
    await check(root, respond(111, 'x'), masks, update);
    expect(readFileSync(join(root, 'reply.json'), 'utf8')).not.toContain('111');
    expect(await check(root, respond(222, 'x'), masks)).toMatchObject({ kind: 'pass' });
    expect(await check(root, respond(222, 'y'), masks)).toMatchObject({ kind: 'fault' });
  });

  it('stores no secret, and passes under another one', async () => {
    const root = scratchFolder();
    const hiding = (secret) => ({
      redact: (value) => JSON.parse(JSON.stringify(value).replaceAll(secret, '***')),
    });
    await check(root, text('key first'), {}, { ...update, ...hiding('first') });
    expect(readFileSync(join(root, 'reply.json'), 'utf8')).not.toContain('first');
    expect(await check(root, text('key second'), {}, hiding('second'))).toMatchObject({
      kind: 'pass',
    });
  });

  it('reads a plain result, however it was saved, under any revision', async () => {
    const root = scratchFolder();
    const saved =
      '\uFEFF{\r\n// reviewed\r\n"isError": false, "content": [{"text": "a", "type": "text"},]}';
    writeFileSync(join(root, 'reply.json'), saved);
    const _meta = { 'io.modelcontextprotocol/serverInfo': { name: 'test', version: '2' } };
    const response = { result: { ...text('a').result, resultType: 'complete', _meta } };
    expect(await check(root, response, {}, update)).toMatchObject({ kind: 'pass' });
    expect(readFileSync(join(root, 'reply.json'), 'utf8')).toBe(saved);
  });

  it('refuses a file in another encoding, and does not compare what is left of it', async () => {
    const root = scratchFolder();
    writeFileSync(join(root, 'reply.json'), JSON.stringify(text('café')), 'latin1');
    expect(await check(root, text('caf\uFFFD'))).toMatchObject({
      kind: 'error',
      message: expect.stringContaining('is not UTF-8'),
    });
  });

  it('does not take a version in quotes for a newer one', async () => {
    const root = scratchFolder();
    writeFileSync(join(root, 'reply.json'), '{"goldenVersion":"1","reply":{}}');
    expect((await check(root, text('a'))).message).toContain('is not a number');
  });

  it('names a damaged file and rewrites it, but never a newer one', async () => {
    const root = scratchFolder();
    writeFileSync(join(root, 'reply.json'), '{\n<<<<<<< ours\n}');
    expect(await check(root, text('a'))).toMatchObject({
      kind: 'error',
      message: expect.stringContaining('line 2'),
    });
    expect(await check(root, text('a'), {}, update)).toMatchObject({ kind: 'pass' });
    writeFileSync(join(root, 'reply.json'), '{"goldenVersion":2}');
    expect(await check(root, text('a'), {}, update)).toMatchObject({
      kind: 'error',
      remedy: 'Upgrade mcpward.',
    });
  });

  it('writes an error only if the case expects one', async () => {
    const root = scratchFolder();
    expect(await check(root, toolError('down'), {}, update)).toMatchObject({ kind: 'fault' });
    expect(await check(root, toolError('down'), { rejected: true }, update)).toMatchObject({
      kind: 'pass',
    });
  });

  it('opens and writes the version 1 sample', async () => {
    const sample = readFileSync(
      new URL('../../../../../fixtures/formats/golden-v1.json', import.meta.url),
      'utf8',
    );
    const response = {
      result: {
        ...text('Saved the note.').result,
        structuredContent: { title: 'Groceries', id: 9 },
      },
    };
    const masks = { mask: ['$.structuredContent.id'] };
    const root = scratchFolder();
    await check(root, response, masks, update);
    expect(readFileSync(join(root, 'reply.json'), 'utf8')).toBe(sample);
    expect(await check(root, response, masks)).toMatchObject({ kind: 'pass' });
  });
});
