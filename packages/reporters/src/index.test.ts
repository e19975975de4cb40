import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectInert } from '@mcpward/fixtures/inertness';
import { crashed, filledWith, mixed, passed, report, result, reworded } from '../test/reports';
import * as reporters from './index';

const formats = Object.entries({
  console: reporters.formatConsole,
  json: reporters.formatJson,
  junit: reporters.formatJunit,
  sarif: reporters.formatSarif,
  markdown: reporters.formatMarkdown,
  github: reporters.formatGithub,
  html: reporters.formatHtml,
});

const fragments = [
  ...[
    '\u001b[2J',
    '\u009b',
    '\0',
    '\r',
    '\n',
    '\n\n',
    ' ',
    '\t',
    '\u2028',
    '\u202e',
    '\ud800',
    '\uffff',
  ],
  ...[
    ']]>',
    '<script>',
    '</pre>',
    '</details>',
    '<img src=x>',
    '<!--',
    '&',
    '&amp;',
    '"',
    "'",
    '" onclick="',
  ],
  ...[
    '`',
    '```',
    '|',
    '\\',
    '*',
    '_',
    '~~',
    '# ',
    '- ',
    '1. ',
    '> ',
    '[a](b)',
    '![a](b)',
    '@name',
    '#1',
    'a@b.org',
  ],
  ...[
    'https://a.org',
    'www.a.org',
    ':tada:',
    '::',
    '::error::',
    '##',
    '[',
    '##[error]',
    '%0A',
    ',',
    'word',
    '.',
  ],
  ...['\u{E003A}\u{E003A}', '\u{E0023}\u{E0023}\u{E005B}'],
];
const hostileText = fc.string({ unit: fc.constantFrom(...fragments), minLength: 1, maxLength: 8 });

describe.each(formats)('%s', (name, format) => {
  it('keeps any text inert', () => {
    const examples = [...fragments, fragments.join('')].map((text) => [text]);
    const property = fc.property(hostileText, (text) =>
      expectInert(name, format(filledWith(text))),
    );
    fc.assert(property, { seed: 7, numRuns: examples.length + 80, examples });
  });

  it('keeps text inert in a report that is long enough to fold', () => {
    expectInert(name, format(filledWith(fragments.join(''), 30)));
  });

  it('shows what could not be checked', () => {
    const output = format(report([passed, crashed]));
    expect(output).toMatch(/could not check|"status": "error"/i);
    expect(output).toContain('no database');
    expect(output).not.toMatch(/PASSED|Passed/);
  });

  it('shows the witness', () => {
    expect(format(mixed)).toMatch(/limit(\\?"|&quot;): ?51/);
  });

  it('takes names that every object has for ordinary names', () => {
    const results = ['__proto__', 'constructor'].map((text) =>
      result(`${text}/x`, text, { server: text }),
    );
    expect(format(report(results))).toMatch(/__proto__[^]*constructor/);
  });

  it('copes with an empty report', () => {
    expectInert(name, format(report([])));
  });

  it('copes with a text of very many lines', () => {
    const text = 'a\n'.repeat(140_000);
    expect(format(report([reworded('long', 'short', text)]))).toContain('long');
  });
});

it('keeps a wrapped and coloured console report inert', () => {
  const property = fc.property(hostileText, fc.integer({ min: 1, max: 60 }), (text, width) => {
    const filled = filledWith(`some words ${text} `.repeat(4));
    const plain = reporters.formatConsole(filled, { width });
    const colored = reporters.formatConsole(filled, { width, color: true });
    expectInert('console', plain);
    expect(stripVTControlCharacters(colored)).toBe(plain);
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});

it('writes JSON that parses to the same report', () => {
  const property = fc.property(hostileText, (text) => {
    expect(JSON.parse(reporters.formatJson(filledWith(text)))).toEqual(filledWith(text));
  });
  fc.assert(property, { seed: 7 });
});
