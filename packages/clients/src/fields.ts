import { isNumber, isObject, McpwardError, type JsonObject } from '@mcpward/model';

/** Reads the members of an entry. A number or a boolean counts as text, and `null` as absent. */
export class Fields {
  constructor(readonly entry: JsonObject) {}

  /** The first of these keys that is there. */
  text(...keys: string[]): string | undefined {
    const key = keys.find((each) => this.has(each));
    return key === undefined ? undefined : textOf(this.entry[key], key);
  }

  list(key: string): string[] {
    const value = this.entry[key] ?? [];
    if (!Array.isArray(value)) throw misshapen(key, 'a list');
    return value.map((item, index) => textOf(item, `${key}[${index}]`));
  }

  /** The members of all these maps together. */
  map(...keys: string[]): [name: string, value: string][] {
    return keys.flatMap((key) => {
      const value = this.entry[key] ?? {};
      if (!isObject(value)) throw misshapen(key, 'a map of names to values');
      return Object.entries(value)
        .filter(([, item]) => item !== null)
        .map(([name, item]): [string, string] => [name, textOf(item, `${key}.${name}`)]);
    });
  }

  has(key: string): boolean {
    return (this.entry[key] ?? '') !== '';
  }
}

function textOf(value: unknown, key: string): string {
  if (typeof value === 'string') return value;
  if (isNumber(value) || typeof value === 'boolean') return String(value);
  throw misshapen(key, 'a string');
}

function misshapen(key: string, shape: string): McpwardError {
  return new McpwardError(`its "${key}" is not ${shape}`, {
    remedy: `Write "${key}" as ${shape}.`,
  });
}
