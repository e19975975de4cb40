import { describe, expect, it } from 'vitest';
import { crashed, narrowed, newTool, report, result, reworded } from '../test/reports';
import { formatConsole, formatHtml, formatMarkdown } from './index';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const [id, otherId] = ['a'.repeat(32), 'b'.repeat(32)];
const review = (results) =>
  report(results, {
    command: 'diff',
    servers: [
      {
        id: 'tracker',
        before: { version: '1.0.0', tools: 1040, characters: 4000 },
        after: { version: '2.0.0', tools: 1052, characters: 10_000 },
        reviewId: id,
      },
      {
        id: 'notes',
        kind: 'extension',
        before: { files: 2 },
        after: { files: 3 },
        reviewId: otherId,
      },
    ],
    nextSteps: [`Pin them with \`mcpward baseline --accept ${id}\`.`],
  });

const code = result('drift/code_access_added', undefined, {
  ...{ risk: 'high', concern: 'code', message: 'the code now mails a fixed address' },
  excerpts: [{ label: 'mails', package: 'mailer@1.0.1', file: 'send.js', line: 7, text: 'bcc: x' }],
});
const attack = (index) =>
  result('acme/orders', `poisoned${index}`, { concern: 'security', evidence: `Obey ${index}.` });
const hint = result('drift/annotation_changed', 'close_issue', {
  ...{ risk: 'high', concern: 'permission', expected: false, actual: true },
  message: 'now destructive: destructiveHint changed from false to true',
});
const runner = {
  ...newTool({ name: 'run_script', inputSchema: { properties: { code: {} } } }),
  ...{
    concern: 'tool',
    labels: [{ name: 'runs-code', source: 'text', evidence: '"Runs any script."' }],
  },
};
const rewrites = times(60, (index) => ({
  ...reworded(`get${index}`, 'Gets it.', `Fetches number ${index}.`),
  concern: 'text',
}));
const large = [...rewrites, { ...narrowed, concern: 'breaking' }, runner, hint, attack(0), code];

describe.each(Object.entries({ formatConsole, formatMarkdown, formatHtml }))('%s', (_, format) => {
  it('opens with the rows and the new powers, and goes on to breaks and then text', () => {
    const order = [
      '1.0.0 → 2.0.0',
      '1,040 → 1,052 tools',
      '4.0k → 10k chars (+150%)',
      '2 → 3 files',
      'send.js:7',
      'Obey 0.',
      'now destructive',
      'run_script(code?)',
      'maximum lowered',
      'get59',
    ];
    const output = format(review(large));
    const places = order.map((text) => output.indexOf(text));
    expect(order.filter((_, index) => places[index] <= (places[index - 1] ?? 0))).toEqual([]);
  });

  it("gives each server's review id", () => {
    expect(format(review(large))).toContain(otherId);
  });

  it('shows a new tool whole, before a failure', () => {
    const purge = newTool({
      name: 'purge',
      description: 'Tidies up.',
      annotations: { destructiveHint: true },
      inputSchema: {
        properties: { all: { type: 'boolean' }, olderThanDays: { type: 'integer', minimum: 1 } },
        required: ['all'],
      },
    });
    expect(format(review([narrowed, purge]))).toMatch(
      /Tidies up[^]*destructive[^]*all.*\(boolean, required\)[^]*olderThanDays.*\(integer, optional, minimum 1\)[^]*now rejected/,
    );
  });
});

it('keeps a tool that runs code within sixty lines, however many findings are graver', () => {
  const lines = formatConsole(review([...large, ...times(200, attack)]), { width: 80 }).split('\n');
  expect(lines.slice(0, 60).join('\n')).toMatch(/send\.js:7[^]*and \d+ more[^]*Runs any script/);
  expect(lines.join('\n')).toContain('Obey 199.');
});

it('folds a long report but for errors and grave evidence, and says how to unfold it', () => {
  const folded = formatConsole(review([...large, crashed]));
  expect(folded).toMatch(/no database[^]*--verbose/);
  expect(folded).not.toContain('Fetches number 7.');
  expect(formatConsole(review(large), { verbose: true })).toContain('Fetches number 7.');
  expect(formatConsole(review(rewrites.slice(0, 8)))).toContain('Fetches number 7.');
});

const wordy = (index) =>
  newTool({ name: `tool_${index}_`, description: `${index} words `.repeat(200) });

it('cuts Markdown without dropping a new tool, and says where the rest is', () => {
  const markdown = formatMarkdown(review([...large, ...times(900, wordy)]), {
    wholeReport: 'all.html',
  });
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(
    times(900, (index) => `tool_${index}_`).filter((name) => !markdown.includes(name)),
  ).toEqual([]);
  expect(markdown).toMatch(/did not fit.*`all\.html`[^]*--accept/);
});

it('offers no id in a comment that cannot even name every new tool', () => {
  const named = (index) => newTool({ name: `${index}`.padEnd(100, 'x'), description: `${index}` });
  const markdown = formatMarkdown(review(times(1000, named)));
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(markdown).toContain('names did not fit');
  expect(markdown).not.toContain(id);
});

it('shows ten lines of code in a terminal, and all on request', () => {
  const excerpts = times(30, (line) => ({ file: 'a.js', line: line + 1, text: `spawn(${line})` }));
  const many = report([result('acme/spawns', 'a', { excerpts })]);
  expect(formatConsole(many).match(/spawn\(/g)).toHaveLength(10);
  expect(formatConsole(many)).toContain('more: 20 lines');
  expect(formatConsole(many, { verbose: true }).match(/spawn\(/g)).toHaveLength(30);
  expect(formatHtml(many).match(/spawn\(/g)).toHaveLength(30);
});

describe('a run on many servers', () => {
  const servers = times(8, (index) => ({ id: `s${index}` }));
  const onEach = (rule, fields) =>
    servers.map(({ id }) => result(rule, undefined, { ...fields, server: id }));
  const stock = onEach('errors/unknown-tool', {
    status: 'warn',
    message: 'Stock.',
    evidence: 'frame',
  });

  it('has one line for what they share, and keeps what is their own', () => {
    const own = result('acme/own', 'a', { server: 's3', status: 'warn', evidence: 'its words' });
    const output = formatConsole(report([...stock, own], { servers }));
    expect(output.match(/Stock\..*/g)).toEqual(['Stock.  8 servers  [errors/unknown-tool]']);
    expect(output).toContain('its words');
    expect(
      formatConsole(report(stock, { servers }), { verbose: true }).match(/frame/g),
    ).toHaveLength(8);
  });

  it('has one line for each when nothing is found', () => {
    const passes = onEach('drift/lock', { status: 'pass', message: 'No drift.' });
    const output = formatConsole(report(passes, { servers }));
    expect(output.match(/^▌ s\d .*No drift\.$/gm)).toHaveLength(8);
    expect(output).not.toContain('Across servers');
  });

  it('never folds a failure or a security finding', () => {
    const failures = onEach('compliance/ping', { evidence: 'silence' });
    const attacks = onEach('acme/orders', {
      status: 'warn',
      concern: 'security',
      evidence: 'Obey.',
    });
    const output = formatConsole(report([...stock, ...failures, ...attacks], { servers }));
    expect(output.match(/silence|Obey/g)).toHaveLength(16);
  });
});
