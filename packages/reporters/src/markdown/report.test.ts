import { expect, it } from 'vitest';
import { expectInert } from '@mcpward/fixtures/inertness';
import { readMarkdown } from '@mcpward/fixtures/read-back';
import { mixed, narrowed, report, result, reworded } from '../../test/reports';
import { formatMarkdown } from './report';

it('gives the verdict, a table by risk, then the evidence folded away', () => {
  const added = result('drift/tool_added', 'export', {
    status: 'pass',
    note: true,
    risk: 'low',
    message: 'new tool',
  });
  const results = [
    added,
    narrowed,
    reworded('get_issue', 'Gets one open issue.', 'Gets one secret issue.'),
  ];
  expect(formatMarkdown(report(results, { nextSteps: mixed.nextSteps }))).toMatchInlineSnapshot(`
    "## ❌ mcpward run: Failed

    2 failed, 1 note.

    | Status | Risk | Subject | What | Rule |
    | --- | --- | --- | --- | --- |
    | ❌&nbsp;failed | high | \`get_issue\` | description changed | \`drift/description_changed\` |
    | ❌&nbsp;failed | medium | \`search_issues\` | "limit" maximum lowered from 100 to 50 | \`drift/breaking_schema_change\` |
    | ℹ️&nbsp;note | low | \`export\` | new tool | \`drift/tool_added\` |

    <details><summary>❌ <code>get_issue</code>: <code>drift/description_changed</code></summary>

    \`\`\`diff
    # description changed
    - Gets one [-open-] issue.
    + Gets one {+secret+} issue.
    \`\`\`

    </details>

    <details><summary>❌ <code>search_issues</code>: <code>drift/breaking_schema_change</code></summary>

    \`\`\`diff
    # "limit" maximum lowered from 100 to 50
    was valid, now rejected: {"query":"a","limit":51}
    \`\`\`

    </details>

    → To accept these changes, run \`mcpward baseline --accept 1a2b3c\`.
    "
  `);
});

it('puts whatever GitHub would link into code', () => {
  const words = ['@octocat', '#12', 'GH-12', 'a/b#1', 'deadbeef', 'a.org', ':tada:', '$x$'];
  const elements = readMarkdown(
    formatMarkdown(report([{ ...narrowed, message: words.join(' and ') }])),
  );
  expect(elements.filter(({ name }) => name === 'code').map(({ text }) => text)).toEqual(
    expect.arrayContaining(words),
  );
});

it('fits a comment, keeps the riskiest, and says what it left out', () => {
  const many = Array.from({ length: 2000 }, (_, index) => ({
    ...reworded(`工具${index}`, '旧', `新${index}`.repeat(100)),
    status: 'warn',
  }));
  const markdown = formatMarkdown(report([...many, narrowed], { nextSteps: mixed.nextSteps }));
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_000);
  expect(markdown).toMatch(
    /evidence and [\d,]+ rows did not fit[^]*工具1999[^]*now rejected[^]*--accept/,
  );
  expectInert('markdown', markdown);
});

it('never shows half a text', () => {
  const markdown = formatMarkdown(
    report([reworded('a', 'old', 'harmless '.repeat(9000)), narrowed]),
  );
  expect(markdown).not.toContain('harmless');
  expect(markdown).toMatch(/1 piece of evidence did not fit[^]*now rejected/);
});
