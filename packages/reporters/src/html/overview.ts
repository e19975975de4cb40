import { listOf, type Report, type Result } from '@mcpward/model';
import { clip } from '../text/clip';
import { reveal } from '../text/inert';
import { markup, type Markup } from '../text/markup';
import { detailsOf } from '../view/details';
import { columns, overviewOf } from '../view/overview';
import { powersOf, type Power } from '../view/powers';
import { levelNames, levelOf, nameOf } from '../view/results';
import { detailMarkup } from './entry';
import { marked } from './text';

const mostPowers = 20;
const mostNames = 12;
const mostOpened = 50;
const longestGlimpse = 240;

export function overviewMarkup(report: Report): Markup {
  const rows = overviewOf(report);
  const hasIds = rows.some(({ reviewId }) => reviewId);
  const headings = ['Name', ...columns, ...(hasIds ? ['Review id'] : [])];
  const body = rows.map(
    ({
      level,
      name,
      cells,
      reviewId = '',
    }) => markup`<tr class="${level}"><th scope="row">${reveal(name)}</th>
${cells.map((cell) => markup`<td>${marked(reveal(cell))}</td>`)}${hasIds && markup`<td><code>${reveal(reviewId)}</code></td>`}</tr>
`,
  );
  return markup`<div class="overview"><table>
<thead><tr>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${body}</tbody>
</table></div>`;
}

/** A line for each new power, which opens to its evidence. */
export function powersMarkup(report: Report): Markup | undefined {
  const namesServers = report.servers.length > 1;
  const parts = powersOf(report).map(
    ([heading, powers]) => markup`<h3 class="muted">${heading}</h3>
${powers.slice(0, mostPowers).map((power) => powerMarkup(power, namesServers))}
${powers.length > mostPowers && markup`<p>… and ${powers.length - mostPowers} more, below.</p>`}`,
  );
  return parts.length > 0
    ? markup`<aside class="powers"><h2>New powers</h2>\n${parts}</aside>`
    : undefined;
}

function powerMarkup({ results, what, names, glimpse }: Power, namesServers: boolean): Markup {
  const [first] = results;
  const level = levelOf(first);
  const lines = glimpse.map(({ label, text }) => `${label}: ${clip(text, longestGlimpse)}`);
  return markup`<details class="${level}">
<summary><span class="status">${level === 'note' ? 'new' : levelNames[level]}</span>
<span class="headline">${namesServers && markup`<span class="muted">${reveal(first.server)}</span> `}<b>${marked(reveal(listOf(names, mostNames)))}</b> ${marked(reveal(what))}
${lines.map((line) => markup`<small>${marked(reveal(line))}</small>`)}</span></summary>
<div class="body">${results.slice(0, mostOpened).map(evidenceMarkup)}</div>
</details>
`;
}

function evidenceMarkup(result: Result): Markup {
  return markup`<h4>${marked(reveal(nameOf(result.subject)))}</h4>${detailsOf(result).map(detailMarkup)}`;
}
