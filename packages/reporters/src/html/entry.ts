import { plural } from '@mcpward/model';
import { reveal, revealEdit, revealLines } from '../text/inert';
import { markup, type Markup } from '../text/markup';
import { isEdit, type Piece } from '../text/word-diff';
import { elideLines } from '../view/comparison';
import type { Comparison, Detail, Passage } from '../view/details';
import { exampleOf, type Entry } from '../view/entries';
import { describeLocation, kindNames, levelNames, levelOf, nameOf } from '../view/results';
import { marked } from './text';

export function entryMarkup(entry: Entry, mayOpen: boolean): Markup {
  const { result, details, names } = entry;
  const level = levelOf(result);
  const example = exampleOf(entry);
  const isOpen = mayOpen && details.length > 0;
  const tags = [result.id, result.risk && `${result.risk} risk`, result.undecided && 'undecided'];
  const facts = [
    result.location && describeLocation(result.location),
    result.owasp && `OWASP ${result.owasp}`,
  ];
  return markup`<details class="entry ${level}" data-status="${level}" data-family="${JSON.stringify(reveal(result.family))}"${isOpen && ' open'}>
<summary><span class="status">${levelNames[level]}</span>
<span class="headline">${subjectOf(entry)} ${marked(reveal(result.message))}</span>
<span class="rule">${reveal(tags.filter(Boolean).join(' · '))}</span></summary>
<div class="body">
${names.length > 1 && markup`<p class="names">${marked(reveal(names.join(', ')))}</p>`}
${example !== undefined && markup`<p class="muted">In ${marked(reveal(example))}, for example:</p>`}
${details.map(detailMarkup)}
<p class="muted">${reveal(facts.filter(Boolean).join(' · ') || result.id)}</p>
</div>
</details>
`;
}

function subjectOf({ result, names }: Entry): Markup {
  const { kind } = result.subject;
  const parts = [
    kind !== 'server' &&
      (names.length > 1 ? plural(names.length, kindNames[kind]) : nameOf(result.subject)),
    result.case,
  ];
  return markup`<b>${marked(reveal(parts.filter(Boolean).join(' › ')))}</b>`;
}

export function detailMarkup(detail: Detail): Markup {
  return 'pieces' in detail ? sideBySide(detail) : passageMarkup(detail);
}

function passageMarkup({ kind, label, text }: Passage): Markup {
  const shown = marked(revealLines(text));
  // A plugin can set the address, so only the specification's own site becomes a link.
  const isLink = kind === 'link' && text.startsWith('https://modelcontextprotocol.io/');
  const body = isLink ? markup`<a href="${reveal(text)}" rel="noreferrer">${shown}</a>` : shown;
  return markup`<dl class="${kind}"><dt>${kind === 'new' && 'new: '}${marked(reveal(label))}</dt><dd>${body}</dd></dl>`;
}

function sideBySide({ kind, labels, pieces }: Comparison): Markup {
  const rows = kind === 'lines' ? elideLines(pieces).map((piece) => [piece]) : [pieces];
  return markup`<table class="comparison ${kind}">
<thead><tr>${labels.map((label) => markup`<th scope="col">${label}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr><td>${side(row, 'removed')}</td><td>${side(row, 'added')}</td></tr>`)}</tbody>
</table>`;
}

function side(pieces: readonly Piece[], which: 'removed' | 'added'): Markup[] {
  const element = which === 'removed' ? 'del' : 'ins';
  return pieces.flatMap((piece) => {
    if (!isEdit(piece)) return marked(revealLines(piece.same));
    return piece[which] ? markup`<${element}>${marked(revealEdit(piece[which]))}</${element}>` : [];
  });
}
