import { createHash } from 'node:crypto';
import type { Report, Result } from '@mcpward/model';
import type { ReportedServer } from '@mcpward/model/internal';
import { reveal } from '../text/inert';
import { Markup, markup } from '../text/markup';
import { bySubject, foldEntries } from '../view/entries';
import { isLong } from '../view/by-rule';
import { isReview } from '../view/overview';
import { isFinding } from '../view/results';
import { describeServer, resultsByServer } from '../view/servers';
import { verdictOf } from '../view/verdict';
import { byRuleMarkup } from './by-rule';
import { entryMarkup } from './entry';
import { filterForm, filterScript } from './filters';
import { flowMarkup } from './flow';
import { latencyPlot } from './latency';
import { overviewMarkup, powersMarkup } from './overview';
import { stylesheet } from './stylesheet';
import { withCode } from './text';

/** In a longer report the entries start closed, so that it reads as a list. */
const mostOpenEntries = 30;

/** One page that needs no other file. */
export function formatHtml(report: Report): string {
  const { level, title, counts } = verdictOf(report);
  const command = `mcpward ${reveal(report.command)}`;
  // Even if escaping failed, nothing else could load or run.
  const policy = `default-src 'none'; style-src ${hashOf(stylesheet)}; script-src ${hashOf(filterScript)}`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}: ${command}</title>
<style>${new Markup(stylesheet)}</style>
</head>
<body>
<header class="${level}">
<p class="muted">${command} · version ${report.version} · <time>${report.timestamp}</time></p>
<h1>${title}</h1>
<p>${counts}.${level === 'error' && ' Not everything could be checked, so this is not a pass.'}</p>
${report.nextSteps.map((step) => markup`<p>→ ${withCode(step)}</p>`)}
</header>
<main>
${isReview(report) && [overviewMarkup(report), powersMarkup(report)]}
${flowMarkup(report)}
${isLong(report) && byRuleMarkup(report)}
${filterForm(report.results)}
${resultsByServer(report).map(([server, results]) => serverSection(server, results))}
${!isLong(report) && byRuleMarkup(report)}
</main>
<script>${new Markup(filterScript)}</script>
</body>
</html>
`.text;
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

function serverSection(server: ReportedServer, results: Result[]): Markup {
  const findings = bySubject(foldEntries(results.filter(isFinding))).flat();
  const others = foldEntries(results.filter((result) => !isFinding(result)));
  return markup`<section data-server="${JSON.stringify(reveal(server.id))}">
<h2>${reveal(server.id) || 'General'} <span class="muted">${describeServer(server)}</span></h2>
${findings.map((entry, index) => entryMarkup(entry, index < mostOpenEntries))}
${latencyPlot(results)}
${others.map((entry) => entryMarkup(entry, false))}
</section>
`;
}
