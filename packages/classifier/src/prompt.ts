import { asArray, asObject, stableJson } from '@mcpward/model';
import { both, type Difference, type Pair } from './difference';
import { commonFields, fields, malformed, unknownField, type Field } from './fields';
import { pairUp } from './pairing';
import { deprecationOf, quote } from './phrases';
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
  const newcomers = new Map(rest.after.map((argument) => [argument.name, argument]));
  const isSuccessor = (argument: Argument): boolean =>
    renames.after.has(argument.name) && newcomers.get(argument.name) === argument;
  return [
    ...malformed(lists, at, Array.isArray),
    ...rest.before.map((argument) => {
      const newName = renames.before.get(argument.name);
      const successor = newName === undefined ? undefined : newcomers.get(newName);
      return successor ? renamed({ before: argument, after: successor }) : removed(argument);
    }),
    ...rest.after.filter((argument) => !isSuccessor(argument)).map(added),
    ...pairs.flatMap(changed),
  ];
};

function removed({ name, pointer, definition }: Argument): Difference {
  const message = `argument ${quote(name)} removed${deprecationOf(definition)}`;
  return { class: 'breaking_schema_change', pointer, message, before: definition };
}

function renamed({ before, after }: Pair<Argument>): Difference {
  const need = isRequired(after) && !isRequired(before) ? ', and is now required' : '';
  return {
    class: 'breaking_schema_change',
    pointer: after.pointer,
    message: `argument ${quote(before.name)} looks renamed to ${quote(after.name)}${need}`,
    before: before.definition,
    after: after.definition,
  };
}

function added(argument: Argument): Difference {
  const required = isRequired(argument);
  return {
    class: required ? 'breaking_schema_change' : 'input_property_added',
    pointer: argument.pointer,
    message: `new ${required ? 'required' : 'optional'} argument ${quote(argument.name)}`,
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
