import { groupBy, type Report } from '@mcpward/model';
import { sections } from '../view/digest';
import { itemsOf, type Item } from './items';
import { shortCode, table, tableRow } from './parts';
import type { Room } from './room';

export interface Findings {
  blocks: string[];
  /** How many rows there was no room for, how many of them are not even named, and whether a new tool is one. */
  cut: { rows: number; names: number; hasNewTool: boolean };
}

type Form = 'row' | 'names';

/** A row says why something failed, and the names of a flood of warnings must not cost that. */
const rowsBeforeNames = 20;
/** In bytes. The gravest evidence is worth more than the last rows, whose names are there anyway. */
const roomForEvidence = 10_000;

/** The tables of findings, with only the names of those that there is no room for. */
export function findingBlocks(report: Report, room: Room): Findings {
  const namesServers = report.servers.length !== 1;
  const cellsOf = (item: Item): [heading: string, cell: string][] =>
    Object.entries(item.cells()).filter(([heading]) => namesServers || heading !== 'Server');
  const formats: Record<Form, (item: Item) => string> = {
    row: (item) => tableRow(cellsOf(item).map(([, cell]) => cell)),
    names: (item) => namesOf(item, namesServers).map(shortCode).join(', '),
  };
  const items = itemsOf(report);
  const forms = allot(items, formats, room);

  const bySection = groupBy(items, ({ section }) => section);
  const blocks = [undefined, ...sections].flatMap((section) => {
    const own = bySection.get(section);
    if (!own) return [];
    const inForm = (form: Form): string[] =>
      own.filter((item) => forms.get(item) === form).map(formats[form]);
    const headings = cellsOf(own[0]).map(([heading]) => heading);
    const names = inForm('names').join(', ');
    return [
      section ? `**${section}**` : '',
      table(headings, inForm('row')),
      names && `By name only: ${names}`,
    ];
  });
  const unnamed = items.filter((item) => !forms.has(item));
  const rows = items.filter((item) => forms.get(item) !== 'row').length;
  const hasNewTool = unnamed.some(({ isNewTool }) => isNewTool);
  return { blocks, cut: { rows, names: unnamed.length, hasNewTool } };
}

/** Gives names their room before rows, and those of new tools and errors first of all. */
function allot(
  items: readonly Item[],
  formats: Record<Form, (item: Item) => string>,
  room: Room,
): Map<Item, Form> {
  const forms = new Map<Item, Form>();
  const give = (form: Form, candidates: readonly Item[]): void => {
    const freed = (item: Item): string => (forms.has(item) ? formats.names(item) : '');
    for (const item of room.fit(candidates, formats[form], freed)) forms.set(item, form);
  };
  const having = (form?: Form): Item[] => items.filter((item) => forms.get(item) === form);
  give(
    'names',
    items.filter(({ isNewTool, result }) => isNewTool || result.status === 'error'),
  );
  give('row', items.filter(({ isNewTool }) => !isNewTool).slice(0, rowsBeforeNames));
  give('names', having(undefined));
  room.sparing(roomForEvidence, () => give('row', having('names')));
  return forms;
}

function namesOf({ result: { server, subject }, names }: Item, namesServers: boolean): string[] {
  if (subject.kind === 'server') return [server || 'mcpward'];
  return names.map((name) => (namesServers ? `${server}/${name}` : name));
}
