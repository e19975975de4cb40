import { listOf, plural, type Report } from '@mcpward/model';
import { inert, reveal } from './text/inert';
import { foldEntries, type Entry } from './view/entries';
import { headlineOf, plainText } from './view/plain';
import { isFinding, kindNames } from './view/results';
import { verdictOf } from './view/verdict';

const commands = { error: 'error', fail: 'error', warn: 'warning', pass: 'notice', skip: 'notice' };

/** The runner cuts a message at 4,096 characters without a word. */
const longestMessage = 4000;

/** Workflow commands that GitHub Actions shows as annotations. It keeps only the first few. */
export function formatGithub(report: Report): string {
  const { title, counts } = verdictOf(report);
  const lines = [
    ...foldEntries(report.results.filter(isFinding)).map(annotation),
    `mcpward ${inert(report.command)}: ${title} (${counts})`,
    ...report.nextSteps.map((step) => `→ ${inert(step)}`),
  ];
  return `${lines.join('\n')}\n`;
}

function annotation({ result, details, names }: Entry): string {
  const { file, line, endLine } = result.location ?? {};
  const title = result.status === 'error' ? `Could not check (${result.id})` : result.id;
  const properties = Object.entries({ title, file, line, endLine })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${inert(String(value)).replace(/[%:,]/g, encodeURIComponent)}`);
  const many = `${result.server}, ${plural(names.length, kindNames[result.subject.kind])} (${listOf(names)})`;
  const headline = headlineOf(result, names.length > 1 ? reveal(many) : undefined);
  const message = plainText(headline, details, longestMessage).replace(
    /[%\n]/g,
    encodeURIComponent,
  );
  return `::${commands[result.status]} ${properties.join(',')}::${message}`;
}
