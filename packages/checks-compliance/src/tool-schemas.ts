import { entriesOf, isObject, type JsonObject, type Subject } from '@mcpward/model';
import { dialectNamed, schemaProblems } from '@mcpward/schema';
import type { ContractCheck } from './requirement';
import { mismatches, text } from './shape';

type SchemaMember = 'inputSchema' | 'outputSchema';

/** Reports what is wrong with one of the two schemas of every tool that has it. */
export function checkToolSchemas(context: ContractCheck, member: SchemaMember): void {
  const problemsOf = (schema: JsonObject): ReturnType<typeof schemaProblems> => {
    const problems = schemaProblems(schema);
    const eitherDialect = context.revision < '2025-11-25' && schema.$schema === undefined;
    const validAsDraft7 = (): boolean => !schemaProblems(schema, { dialect: 'draft-07' }).length;
    return problems.length > 0 && eitherDialect && validAsDraft7() ? [] : problems;
  };

  for (const { subject, definition } of entriesOf(context.contract, 'tool')) {
    const schema = definition[member];
    if (schema === undefined && member === 'outputSchema') continue;
    if (!hasSoundRoot(context, subject, member, schema)) continue;
    if (schema.$schema !== undefined && dialectNamed(schema.$schema) === undefined) {
      context.fault({
        subject,
        pointer: `/${member}/$schema`,
        severity: 'warning',
        message: `\`${member}\` names a dialect that clients need not support, so it was not validated.`,
        sent: schema.$schema,
        remedy: 'Write the schema in JSON Schema 2020-12.',
      });
      continue;
    }
    for (const { pointer, message } of problemsOf(schema)) {
      context.fault({
        subject,
        pointer: `/${member}${pointer}`,
        message: `\`${member}\` is not a valid schema: ${message.replace(/\.$/, '')}.`,
      });
    }
  }
}

/** Reports what MCP asks of the root beyond JSON Schema. Says whether the rest is worth reading. */
function hasSoundRoot(
  { fault, stateless }: ContractCheck,
  subject: Subject,
  member: SchemaMember,
  schema: unknown,
): schema is JsonObject {
  const label = member === 'inputSchema' ? `${member}!` : member;
  const shape = { [label]: { properties: {}, required: [text] satisfies [unknown] } };
  const found = [...mismatches({ [member]: schema }, shape)];
  for (const mismatch of found) fault({ subject, ...mismatch, sent: schema });
  if (!isObject(schema) || found.length > 0) return false;

  if (schema.type === 'object' || (stateless && member === 'outputSchema')) return true;
  fault({
    subject,
    pointer: `/${member}`,
    message: `The root of \`${member}\` does not have "type": "object".`,
    sent: schema,
  });
  return false;
}
