import type { Latency, Result } from '@mcpward/model';
import { reveal } from '../text/inert';
import { markup, type Markup } from '../text/markup';

/** Where every row draws its budget, in percent of the width, so that rows compare at a glance. */
const budgetPosition = 66;

/** Each tool's calls as dots, and its p95 as a bar, against its own budget. */
export function latencyPlot(results: readonly Result[]): Markup | undefined {
  const rows = results
    .flatMap(({ subject, latency }) =>
      latency && subject.kind === 'tool' ? [{ name: subject.name, ...latency }] : [],
    )
    .sort((a, b) => b.p95Ms / b.budgetMs - a.p95Ms / a.budgetMs);
  if (rows.length === 0) return undefined;
  const headings = ['Tool', 'Against the budget', 'p50', 'p95', 'Budget', 'Calls'];
  return markup`<figure data-family="${JSON.stringify('latency')}">
<figcaption><b>Latency</b> <span class="muted">A bar is the p95, a dot is a call, and the dashed line is the budget.</span></figcaption>
<table>
<thead><tr>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody>
</table>
</figure>`;
}

function row({ name, samplesMs, p50Ms, p95Ms, budgetMs }: Latency & { name: string }): Markup {
  const position = (ms: number): string =>
    `${Math.min(99, (budgetPosition * ms) / budgetMs || 0).toFixed(1)}%`;
  const isOver = p95Ms > budgetMs;
  const dots = [...new Set(samplesMs.map(position))].map(
    (x) => markup`<circle cx="${x}" cy="10" r="3"></circle>`,
  );
  return markup`<tr class="${isOver ? 'fail' : 'pass'}"><th scope="row">${reveal(name)}</th>
<td><svg width="100%" height="20" role="img" aria-label="${isOver ? 'Over' : 'Within'} budget"><rect y="4" height="12" rx="2" width="${position(p95Ms)}"></rect>${dots}<line x1="${budgetPosition}%" x2="${budgetPosition}%" y2="20"></line></svg></td>
${[p50Ms, p95Ms, budgetMs].map((ms) => markup`<td>${duration(ms)}</td>`)}<td>${samplesMs.length}</td></tr>
`;
}

function duration(ms: number): string {
  return `${ms.toLocaleString('en-US', { maximumFractionDigits: ms < 10 ? 1 : 0 })} ms`;
}
