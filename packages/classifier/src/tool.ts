import { toolMeta } from './apps/tool-meta';
import { both, evidence } from './difference';
import { commonFields, fields, metadata, type Field } from './fields';
import { annotations } from './hints';
import { diffSchemas } from './schema/diff-schemas';
import { roles } from './schema/roles';

// A tool without an input schema is called like one that declares no parameter.
const inputSchema: Field = (schemas) =>
  diffSchemas(
    both(schemas, (schema) => (schema === undefined ? {} : schema)),
    roles.input,
  );

const outputSchema: Field = (schemas, at) => {
  const { before, after } = both(schemas, (schema) => schema ?? undefined);
  if (before !== undefined && after !== undefined) return diffSchemas(schemas, roles.output);
  if (before === after) return metadata(schemas, at);
  const whole = { pointer: at.pointer, ...evidence({ before, after }) };
  return after === undefined
    ? [{ class: 'breaking_schema_change', message: 'output schema removed', ...whole }]
    : [{ class: 'nonbreaking_schema_change', message: 'output schema added', ...whole }];
};

const taskSupport: Field = (values, at) => {
  if (values.after !== 'required') return metadata(values, at);
  const message = 'now runs only as a task, so a plain call is rejected';
  return [{ class: 'breaking_schema_change', pointer: at.pointer, message, ...evidence(values) }];
};

export const tool = fields({
  ...commonFields,
  _meta: toolMeta,
  annotations,
  inputSchema,
  outputSchema,
  execution: fields({ taskSupport }),
});
