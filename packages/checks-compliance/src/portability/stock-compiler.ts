// How the official TypeScript clients set up ajv. Nothing that is compiled here is ever run.
import { messageOf, stringifyJson, type JsonObject } from '@mcpward/model';
import { Ajv } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type AjvCore from 'ajv/dist/core.js';
import addFormats from 'ajv-formats';
import { engineFor, type Engine, type Sdk } from './engines';

const classes = { 'draft-07': Ajv, '2019-09': Ajv2019, '2020-12': Ajv2020 };

/**
 * Gives what a client would throw for each schema. Like the client it keeps what it has compiled,
 * so an `$id` in one schema can clash with another's.
 */
export function stockCompiler(sdk: Sdk): (schema: JsonObject) => string | undefined {
  const instances = new Map<Engine, AjvCore>();
  const errors = new Map<string, string | undefined>();
  return (schema) => {
    const engine = engineFor(schema, sdk);
    if (!engine) return 'its `$schema` names a dialect that is not supported';
    const ajv = instances.get(engine) ?? createAjv(engine);
    instances.set(engine, ajv);
    const text = stringifyJson(schema);
    if (!errors.has(text) || text.includes('"$id"')) errors.set(text, errorOf(ajv, text));
    return errors.get(text);
  };
}

function errorOf(ajv: AjvCore, text: string): string | undefined {
  // A client has its numbers as doubles.
  const schema = JSON.parse(text) as JsonObject;
  try {
    if (typeof schema.$id !== 'string' || !ajv.getSchema(schema.$id)) ajv.compile(schema);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function createAjv(engine: Engine): AjvCore {
  const asTheClients = { strict: false, validateSchema: false, allErrors: true };
  // These change only how long it takes, and keep its warnings off the terminal.
  const quick = { inlineRefs: false, code: { optimize: false }, logger: false } as const;
  const ajv = new classes[engine]({ ...asTheClients, ...quick });
  addFormats(ajv);
  return ajv;
}
