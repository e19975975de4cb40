import { asObject, McpwardError, type JsonObject } from '@mcpward/model';
import { isWellKnownCredential } from '../credentials';
import { Fields } from '../fields';
import { inputVariable } from '../syntaxes';
import type { Translator } from '../translator';

/** An object of a `server.json`. Before September 2025 its keys were in snake case. */
export function fieldsOf(value: unknown): Fields {
  const members = Object.entries(asObject(value)).map(([key, member]) => [
    key.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase()),
    member,
  ]);
  return new Fields(Object.fromEntries(members) as JsonObject);
}

export function listIn({ entry }: Fields, key: string): Fields[] {
  const list = entry[key] ?? [];
  if (Array.isArray(list)) return list.map(fieldsOf);
  throw new McpwardError(`its "${key}" is not a list`, { remedy: `Write "${key}" as a list.` });
}

/** What a client would ask its user for. Nobody answers in CI, so answers come from variables. */
export class Inputs {
  constructor(private readonly translator: Translator) {}

  /** Nothing, for an optional input that has neither an answer nor a default. */
  valueOf(input: Fields, id: string, ownVariable?: string): string | undefined {
    const fixed = input.text('value');
    const isRequired = input.entry.isRequired === true;
    if (fixed !== undefined) return this.fill(fixed, input, { isRequired, ownVariable });

    const { translator } = this;
    // The publisher wrote this name, and is not to get a credential by asking for it.
    const byName = ownVariable && !isWellKnownCredential(ownVariable) ? [ownVariable] : [];
    const variables = [inputVariable(id), ...byName];
    const answered = variables.find((name) => translator.surroundings.env[name] !== undefined);
    if (answered) return translator.fromEnvironment(answered);
    const fallback = input.text('default');
    if (fallback !== undefined) return translator.literal(fallback);
    if (!isRequired) return undefined;

    throw new McpwardError(`it needs a value for "${id}"`, { remedy: `Set ${variables.at(-1)}.` });
  }

  /** Puts its variables into a text such as `Bearer {token}`. */
  fill(
    text: string,
    owner: Fields,
    { isRequired, ownVariable }: { isRequired: boolean; ownVariable?: string },
  ): string | undefined {
    const variables = asObject(owner.entry.variables);
    const parts = text.split(/(\{[^{}]+\})/).map((part) => {
      const id = /^\{(.+)\}$/.exec(part)?.[1];
      if (id === undefined || !Object.hasOwn(variables, id)) return this.translator.literal(part);
      const { entry } = fieldsOf(variables[id]);
      // A variable's own `value` is plain text, so that the depth is bounded.
      const variable = new Fields({ ...entry, isRequired, variables: {} });
      return this.valueOf(variable, id, part === text ? ownVariable : undefined);
    });
    return parts.includes(undefined) ? undefined : parts.join('');
  }

  argumentsOf(list: readonly Fields[]): string[] {
    return list.flatMap((argument, index) => {
      const name = argument.text('type') === 'named' ? argument.text('name') : undefined;
      const id =
        name?.replace(/^-+/, '') ?? argument.text('valueHint', 'name') ?? `argument ${index + 1}`;
      if (name === undefined) return this.valueOf(argument, id) ?? [];

      const flag = this.translator.literal(name);
      const takesValue = ['value', 'default', 'valueHint', 'format', 'choices', 'isSecret'].some(
        (key) => argument.has(key),
      );
      const isRequired = argument.entry.isRequired === true;
      const isBare = !takesValue && !argument.has('description');
      const value = this.valueOf(
        new Fields({ ...argument.entry, isRequired: isRequired && !isBare }),
        id,
      );
      if (value === undefined) return isBare ? [flag] : [];
      if (argument.text('format') !== 'boolean' || !/^(true|false)$/.test(value))
        return [flag, value];
      return value === 'true' ? [flag] : [];
    });
  }

  /** Environment variables or headers. */
  mapOf(
    list: readonly Fields[],
    { areVariables }: { areVariables: boolean },
  ): Record<string, string> {
    const pairs = list.flatMap((input) => {
      const name = input.text('name') ?? '';
      const value = this.valueOf(input, name, areVariables ? name : undefined);
      return name && value !== undefined ? [[name, value] as const] : [];
    });
    return Object.fromEntries(pairs);
  }
}
