import { groupBy, type Result } from '@mcpward/model';
import { reveal } from '../text/inert';
import { markup, type Markup } from '../text/markup';
import { isFinding, levelNames, levelOf, levels } from '../view/results';

/** Native controls, so the keyboard works. Without scripts the form is hidden and all is shown. */
export function filterForm(results: readonly Result[]): Markup {
  const byLevel = groupBy(results, levelOf);
  const hidesPasses = results.some(isFinding);
  const boxes = levels.map((level) => {
    const count = byLevel.get(level)?.length;
    const checked = !(level === 'pass' && hidesPasses) && ' checked';
    return (
      count &&
      markup`<label class="${level}"><input type="checkbox" name="status" value="${level}"${checked}> ${levelNames[level]} <span class="muted">${count}</span></label>`
    );
  });
  return markup`<form role="search" hidden>
<label>Search <input type="search" name="text" placeholder="Tool, rule or text"></label>
<label>Server ${select(
    'server',
    results.map(({ server }) => server),
  )}</label>
<label>Family ${select(
    'family',
    results.map(({ family }) => family),
  )}</label>
<fieldset aria-label="Status">${boxes}</fieldset>
<output class="muted" name="shown"></output>
</form>`;
}

/** Values are JSON, so that no name can be the empty value that stands for all. */
function select(name: string, values: string[]): Markup {
  const options = [...new Set(values)]
    .map(reveal)
    .sort()
    .map(
      (value) => markup`<option value="${JSON.stringify(value)}">${value || 'General'}</option>`,
    );
  return markup`<select name="${name}"><option value="">All</option>${options}</select>`;
}

export const filterScript = `
const form = document.querySelector('form');

function applyFilters() {
  const chosen = new FormData(form);
  const statuses = new Set(chosen.getAll('status'));
  const text = chosen.get('text').toLowerCase();
  const allows = (name, element) => ['', element.dataset[name]].includes(chosen.get(name));
  const mentions = (element) => !text || element.textContent.toLowerCase().includes(text);

  for (const section of document.querySelectorAll('section')) {
    const isChosen = allows('server', section);
    for (const entry of section.querySelectorAll('.entry')) {
      entry.hidden = !(isChosen && allows('family', entry) && statuses.has(entry.dataset.status) && mentions(entry));
    }
    for (const plot of section.querySelectorAll('figure')) {
      plot.hidden = !(isChosen && allows('family', plot) && mentions(plot));
    }
    section.hidden = !section.querySelector(':is(.entry, figure):not([hidden])');
  }
  const count = (selector) => document.querySelectorAll(selector).length;
  form.elements.shown.value = 'Showing ' + count('.entry:not([hidden])') + ' of ' + count('.entry');
}

form.addEventListener('input', applyFilters);
form.addEventListener('submit', (event) => event.preventDefault());
form.hidden = false;
applyFilters();
`;
