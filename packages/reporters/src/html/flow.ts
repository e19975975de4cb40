import { plural, type FlowRole, type FlowTool, type Report } from '@mcpward/model';
import { flowRoles } from '@mcpward/model/internal';
import { clip } from '../text/clip';
import { reveal } from '../text/inert';
import { markup, type Markup } from '../text/markup';
import { isFinding } from '../view/results';
import { marked } from './text';

const mostRows = 8;
const longestName = 120;

/** The tools of one role, with the one on the named path first. */
interface Column {
  role: FlowRole;
  tools: readonly FlowTool[];
  isCut: boolean;
}

/** A column for each role, and a line for each step that an agent could take between them. */
export function flowMarkup({ results }: Report): Markup | undefined {
  // The findings of one report have the same tools, and differ only in the path that they name.
  const { flow, paths: [path = []] = [] } =
    results.find((result) => result.flow && isFinding(result)) ?? {};
  if (!flow) return undefined;
  const columns = (Object.keys(flowRoles) as FlowRole[]).map((role, index): Column => {
    const isNamed = ({ server, tool }: FlowTool): boolean =>
      server === path[index]?.server && tool === path[index].tool;
    const tools = flow[role].toSorted((a, b) => Number(isNamed(b)) - Number(isNamed(a)));
    return { role, tools, isCut: role === flow.cut };
  });
  const parts = columns.map((column, index) => {
    const next = columns[index + 1];
    return [columnMarkup(column), next && linesMarkup(column, next)];
  });
  return markup`<aside class="flow"><h2>Paths to a leak</h2>
<p class="muted">Each way from left to right is a path, and the top row is a shortest one. Denying the tools of the dashed column breaks them all.</p>
<div class="columns">${parts}</div>
</aside>`;
}

function columnMarkup({ role, tools, isCut }: Column): Markup {
  const rest = tools.length - mostRows;
  return markup`<div${isCut && markup` class="cut"`}><h3>${flowRoles[role]} <span class="muted">${isCut && 'deny '}${plural(tools.length, 'tool')}</span></h3>
<ul>${tools.slice(0, mostRows).map(toolMarkup)}</ul>
${rest > 0 && markup`<p class="muted">… and ${rest} more</p>`}</div>`;
}

function toolMarkup({ server, tool, evidence }: FlowTool): Markup {
  const name = reveal(clip(tool, longestName));
  const why = `${reveal(server)}: ${reveal(clip(evidence, 2 * longestName))}`;
  return markup`<li title="${name} on ${why}"><code>${marked(name)}</code><small class="muted">${marked(why)}</small></li>`;
}

/** One unit is one row high. The named path is drawn last, so that it lies on top. */
function linesMarkup(from: Column, to: Column): Markup {
  const middles = ({ tools }: Column): number[] =>
    tools.slice(0, mostRows).map((_, row) => row + 0.5);
  const curves = middles(from).flatMap((start) =>
    middles(to).map((end) => `M0 ${start}C.5 ${start} .5 ${end} 1 ${end}`),
  );
  return markup`<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><path d="${curves.join('')}"></path><path class="named" d="M0 .5H1"></path></svg>`;
}
