import {
  compareText,
  groupBy,
  parsePointer,
  toPointer,
  type JsonObject,
  type Result,
} from '@mcpward/model';
import { describeHints, fieldText, parametersOf } from './definition';
import { newToolOf } from './results';

interface Labelled {
  label: string;
  text: string;
}

type NewText = NonNullable<Result['newText']>;

/** What arrives with a change. A new tool comes whole: description, hints, parameters, and every other string. */
export function arrivalsOf(result: Result): Labelled[] {
  const { newText = [] } = result;
  const tool = newToolOf(result);
  return tool ? wholeTool(tool, newText) : byPlace(newText);
}

function wholeTool(tool: JsonObject, newText: NewText): Labelled[] {
  const description = fieldText(tool.description);
  const shown = new Map([['/description', description]]);
  const parameters = parametersOf(tool.inputSchema).map((parameter) => {
    const { name, type, isRequired, limits } = parameter;
    const facts = [type, isRequired ? 'required' : 'optional', ...limits].join(', ');
    const text = `(${facts}) ${parameter.description}`.trimEnd();
    shown.set(toPointer(['inputSchema', 'properties', name]), text);
    return { label: name, text };
  });
  shown.set('/inputSchema/properties', parameters.map(({ label }) => label).join('\n'));
  const rest = newText.filter(({ pointer, text }) => {
    const owner = pointer.replace(/(?<=.)\/(?:description|const|(?:items\/)?enum\/\d+)$/, '');
    return !shown.get(owner)?.includes(text);
  });
  return [
    { label: 'description', text: description },
    { label: 'hints', text: describeHints(tool) },
    ...parameters,
    ...byPlace(rest),
  ];
}

/** The description first, then the rest by place. The items of a list, such as an `enum`, share a line. */
function byPlace(newText: NewText): Labelled[] {
  const groups = groupBy(newText, ({ pointer }) => placeOf(pointer.replace(/\/\d+$/, '')));
  const rank = (label: string): string => (label === 'description' ? '' : label);
  return [...groups]
    .sort(([a], [b]) => compareText(rank(a), rank(b)))
    .map(([label, items]) => ({ label, text: items.map(({ text }) => text).join(', ') }));
}

/** `/inputSchema/properties/path/description` as `path`. */
function placeOf(pointer: string): string {
  const path = parsePointer(pointer.replace(/\/properties(\/[^/]*)/g, '$1'));
  if (path.length > 2 && path[0] === 'inputSchema') path.shift();
  if (path.length > 1 && path.at(-1) === 'description') path.pop();
  return path.join('.');
}
