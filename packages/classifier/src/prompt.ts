import { asArray, asObject, stableJson } from '@mcpward/model';
import { both, type Difference, type Pair } from './difference';
import { commonFields, fields, malformed, unknownField, type Field } from './fields';
import { pairUp } from './pairing';
import { quote, renamedFrom, renamedTo } from './phrases';
import { findRenames, type Named } from './renames';

interface Argument extends Named {
  pointer: string;
}

// Clients test `required` for truth, whatever its type.
const isRequired = ({ definition }: Argument): boolean => Boolean(asObject(definition).required);

const promptArguments: Field = (lists, at) => {
  const declared = both(lists, (list) =>
    asArray(list).map((definition, index) => {
      const { name } = asObject(definition);
      const pointer = `${at.pointer}/${index}`;
      return { name: typeof name === 'string' ? name : stableJson(name), definition, pointer };
    }),
  );
  const { pairs, rest } = pairUp(declared, ({ name }) => name);
  const renames = findRenames(rest);
  return [
    ...malformed(lists, at, Array.isArray),
    ...rest.before.map((argument) => removed(argument, renames.before.get(argument.name))),
    ...rest.after.map((argument) => added(argument, renames.after.get(argument.name))),
    ...pairs.flatMap(changed),
  ];
};

function removed({ name, pointer, definition }: Argument, newName?: string): Difference {
  const message = `argument ${quote(name)} removed${renamedTo(newName)}`;
  return { class: 'breaking_schema_change', pointer, message, before: definition };
}

function added(argument: Argument, oldName?: string): Difference {
  const required = isRequired(argument);
  return {
    class: required ? 'breaking_schema_change' : 'input_property_added',
    pointer: argument.pointer,
    message: `new ${required ? 'required' : 'optional'} argument ${quote(argument.name)}${renamedFrom(oldName)}`,
    after: argument.definition,
  };
}

function changed(pair: Pair<Argument>): Difference[] {
  const { name, pointer } = pair.after;
  const { before, after } = both(pair, isRequired);
  const required: Field = (values, at) => {
    if (before === after) return unknownField(values, at);
    const message = `argument ${quote(name)} is ${after ? 'now' : 'no longer'} required`;
    const driftClass = after ? 'breaking_schema_change' : 'nonbreaking_schema_change';
    return [{ class: driftClass, pointer, message, before, after }];
  };
  return fields({ ...commonFields, required })(
    both(pair, ({ definition }) => definition),
    { pointer, name: `argument ${quote(name)} ` },
  );
}

export const prompt = fields({ ...commonFields, arguments: promptArguments });
