export const stylesheet = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --text: #1c2128; --muted: #59636e; --line: #d5dae0;
  --error: #7d2fc4; --fail: #c0212f; --warn: #855c00; --note: #0a5fc4; --pass: #17722f;
  --removed: #ffd9d7; --added: #c6f3d0; --mark: #ffdf5d;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1116; --card: #171b22; --text: #e4e9ef; --muted: #9aa4b0; --line: #323a45;
    --error: #d2a8ff; --fail: #ff8680; --warn: #e3b341; --note: #79b8ff; --pass: #56d364;
    --removed: #652329; --added: #1a4a28;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--note); outline-offset: -2px; }
body {
  max-width: 76rem; margin: 0 auto; padding: 1.5rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
a { color: var(--note); }
code, .rule, .names, .value dd, .lines td, .headline b, tbody th { font-family: var(--mono); font-size: 0.87em; }
mark { padding: 0 0.15em; border-radius: 3px; background: var(--mark); color: #1c2128; font: 0.85em var(--mono); }
.muted, .rule, dt, thead th { color: var(--muted); font-weight: normal; }
.error { --tone: var(--error); } .fail { --tone: var(--fail); } .warn { --tone: var(--warn); }
.note { --tone: var(--note); } .pass { --tone: var(--pass); } .skip { --tone: var(--muted); }

header, .entry, figure { border: 1px solid var(--line); border-radius: 6px; background: var(--card); }
header { padding: 1rem 1.25rem; border-left: 6px solid var(--tone); }
header p { margin: 0.25rem 0; }
header code { padding: 0.1em 0.3em; border-radius: 4px; background: var(--page); user-select: all; }
h1 { margin: 0; color: var(--tone); font-size: 1.8rem; }
h2 { margin: 1.25rem 0 0.5rem; font-size: 1.2rem; }
h2 span { font-size: 0.75em; }

form, fieldset { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem 1rem; }
form { margin-top: 0.5rem; padding: 0.6rem 0; background: var(--page); }
fieldset { margin: 0; padding: 0; border: 0; }
input, select { max-width: 14rem; font: inherit; accent-color: var(--tone); }
input[type='search'], select {
  padding: 0.2rem 0.4rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card); color: inherit;
}
output { margin-left: auto; }

.entry { margin-bottom: 0.35rem; border-left: 4px solid var(--tone); }
/* Thousands of entries load at once if those far down are laid out only when they are reached. */
.entry:nth-of-type(n + 100) { content-visibility: auto; contain-intrinsic-size: auto 2.4rem; }
summary { display: flex; align-items: baseline; gap: 0.2rem 0.6rem; padding: 0.45rem 0.75rem; cursor: pointer; }
summary::before { content: '▸' / ''; color: var(--muted); }
[open] > summary::before { content: '▾' / ''; }
.status { flex: 0 0 4.2rem; color: var(--tone); font-size: 0.85em; font-weight: 600; white-space: nowrap; }
.error .status { flex-basis: auto; padding: 0 0.4rem; border-radius: 4px; background: var(--tone); color: var(--card); }
.headline { flex: 1 1 20rem; }
.headline b:not(:empty) { margin-right: 0.4em; font-size: 0.93em; }
.rule { font-size: 0.8em; }
.body { padding: 0 0.75rem 0.1rem 1.8rem; }
.body > * { margin: 0 0 0.5rem; }
.body > .muted, dt, thead th { font-size: 0.85em; }
dl { display: grid; grid-template-columns: 12rem 1fr; align-items: baseline; gap: 0 0.75rem; }
dd { margin: 0; }
/* Clipped, so that stacked accents cannot paint over other results. */
dd, .comparison td { overflow: hidden; white-space: pre-wrap; unicode-bidi: plaintext; }
.new dd { padding-left: 0.5rem; border-left: 3px solid var(--pass); }

aside summary { padding-block: 0.15rem; }
aside .count { flex: 0 0 3rem; text-align: right; font-variant-numeric: tabular-nums; }
aside summary code { flex: 0 1 19rem; }
aside .body { max-width: 55rem; margin: 0 0 0.5rem; }

aside .headline code { font-size: 0.87em; }
.overview { margin-top: 1rem; overflow-x: auto; }
.overview :is(th, td) { padding: 0.3rem 1rem 0.3rem 0; border-bottom: 1px solid var(--line); white-space: nowrap; }
.overview tbody th { padding-left: 0.6rem; border-left: 4px solid var(--tone); font-size: 0.93em; }
.overview code { user-select: all; font-size: 0.75em; }
.powers h3 { margin: 0.6rem 0 0.1rem; font-size: 0.9em; }
.powers .note { --tone: var(--warn); }
.powers .headline small { display: block; color: var(--muted); }
.powers .body { max-width: none; }
h4 { font-family: var(--mono); font-size: 0.87em; }

table { width: 100%; border-collapse: collapse; }
th { text-align: left; }
.comparison { table-layout: fixed; }
.comparison :is(th, td) { padding: 0.25rem 0.6rem; border: 1px solid var(--line); vertical-align: top; }
.comparison.lines td { padding-block: 0; border-block: 0; }
.comparison.lines { border-bottom: 1px solid var(--line); }
del, ins { border-radius: 2px; text-decoration: none; }
del { background: var(--removed); }
ins { background: var(--added); }

figure { margin: 0.75rem 0; padding: 0.6rem 1rem; overflow-x: auto; }
figure :is(th, td) { padding: 0.15rem 0.5rem 0.15rem 0; white-space: nowrap; }
figure tr > :nth-child(2) { width: 55%; min-width: 10rem; }
figure tr > :nth-child(n + 3) { text-align: right; font-variant-numeric: tabular-nums; }
figure .fail > :nth-child(4) { color: var(--tone); font-weight: 600; }
svg { display: block; overflow: visible; }
rect { fill: var(--tone); opacity: 0.3; }
circle { fill: var(--tone); }
line { stroke: var(--text); stroke-dasharray: 3 2; }

.flow { --row: 3.2rem; --head: 2rem; overflow-x: auto; }
.flow p { margin: 0.25rem 0; }
.columns { min-width: 62rem; display: grid; grid-template-columns: repeat(2, minmax(0, 3fr) minmax(0, 1fr)) minmax(0, 3fr); }
.columns h3 { height: var(--head); margin: 0; font-size: 0.93em; line-height: var(--head); }
.columns h3::first-letter { text-transform: uppercase; }
.columns ul { display: grid; grid-auto-rows: var(--row); align-items: center; margin: 0; padding: 0; list-style: none; }
.columns li { min-width: 0; padding: 0.15rem 0.6rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card); line-height: 1.3; }
.columns li:first-child { border: 2px solid var(--warn); }
.columns .cut li { border-style: dashed; border-color: var(--fail); }
.columns :is(h3, code, small) { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
/* As high as the first row. The lines to the others hang over. */
.columns svg { width: 100%; height: var(--row); margin-top: var(--head); }
.columns path { fill: none; stroke: var(--muted); stroke-opacity: 0.4; vector-effect: non-scaling-stroke; }
.columns .named { stroke: var(--warn); stroke-opacity: 1; stroke-width: 3; }

@media (min-width: 70rem) {
  :root { scroll-padding-top: 4rem; }
  form { position: sticky; top: 0; z-index: 1; }
}
@media (max-width: 50rem) {
  body { padding: 0.75rem; }
  summary { flex-wrap: wrap; }
  dl { grid-template-columns: 1fr; }
}
`;
