import { listOf, type Report } from '@mcpward/model';
import { reveal } from '../text/inert';
import { markup, type Markup } from '../text/markup';
import { talliesOf } from '../view/by-rule';
import { levelNames } from '../view/results';
import { withCode } from './text';

/** A row for each rule that found something, which opens to the rule's help. */
export function byRuleMarkup(report: Report): Markup | undefined {
  const helps = new Map(report.rules.map(({ id, help }) => [id, help]));
  const rows = talliesOf(report).map(
    ({ level, id, count, subjects }) => markup`<details class="${level}">
<summary><span class="status">${levelNames[level]}</span> <b class="count">${count}</b> <code>${reveal(id)}</code>
<span class="headline muted">${reveal(listOf(subjects, 3))}</span></summary>
<p class="body">${withCode(helps.get(id) ?? 'This rule has no help.')}</p>
</details>
`,
  );
  return rows.length > 0 ? markup`<aside><h2>By rule</h2>\n${rows}</aside>` : undefined;
}
