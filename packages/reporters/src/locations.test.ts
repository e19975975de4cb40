import { readWorkflowCommands } from '@mcpward/fixtures/read-back';
import { expect, it } from 'vitest';
import { narrowed, report } from '../test/reports';
import { formatConsole, formatGithub, formatSarif } from '.';

const location = { file: 'notes.md', line: 3, column: 5, endLine: 4, endColumn: 2 };
const spanning = report([{ ...narrowed, location, ownLocation: true }]);

it('gives SARIF and GitHub the whole span', () => {
  const [{ locations }] = JSON.parse(formatSarif(spanning)).runs[0].results;
  expect(locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'notes.md' },
    region: { startLine: 3, startColumn: 5, endLine: 4, endColumn: 2 },
  });
  const [{ properties }] = readWorkflowCommands(formatGithub(spanning));
  expect(properties).toMatchObject({ file: 'notes.md', line: '3', endLine: '4' });
});

it("shows a finding's own location on the console, whatever its family and subject", () => {
  const subject = { kind: 'server', name: 'tracker' };
  const shown = (more) => formatConsole(report([{ ...narrowed, subject, location, ...more }]));
  expect(shown({ ownLocation: true })).toContain('notes.md:3');
  expect(shown({})).not.toContain('notes.md:3');
});
