import { asArray, asObject, type JsonObject } from '@mcpward/model';

export type Path = readonly string[];
export type Written = string | readonly string[] | Readonly<Record<string, string>>;

/** A change to the member at `path`. Each has an inverse that gives the text back as it was. */
export type Edit = { path: Path } & (
  | { op: 'set'; value: Written }
  | { op: 'rename'; key: string }
  | { op: 'insertBefore'; key: string; value: Written }
  | { op: 'remove' }
  /** These two change the start of a list. */
  | { op: 'prepend'; items: readonly string[] }
  | { op: 'shift'; count: number }
);

/** What a parser reads after these edits to the text of an object. */
export function editValue(object: JsonObject, edits: readonly Edit[]): JsonObject {
  return edits.reduce((value, edit) => editAt(value, edit.path, edit), object);
}

function editAt(object: JsonObject, [first, ...rest]: Path, edit: Edit): JsonObject {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]): [string, unknown][] => {
      if (key !== first) return [[key, value]];
      return rest.length > 0
        ? [[key, editAt(asObject(value), rest, edit)]]
        : edited(key, value, edit);
    }),
  );
}

function edited(key: string, value: unknown, edit: Edit): [string, unknown][] {
  switch (edit.op) {
    case 'set':
      return [[key, edit.value]];
    case 'rename':
      return [[edit.key, value]];
    case 'insertBefore':
      return [
        [edit.key, edit.value],
        [key, value],
      ];
    case 'remove':
      return [];
    case 'prepend':
      return [[key, [...edit.items, ...asArray(value)]]];
    case 'shift':
      return [[key, asArray(value).slice(edit.count)]];
  }
}
