import { readFileSync, writeFileSync } from 'node:fs';
import { Ajv, type AnySchemaObject } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

/** The members of an error that no message is made from. */
const unreadMembers = /schemaPath:"[^"]*",|schema:[^,]*,(?=parentSchema:)/g;

/** Compiles the config's JSON Schema to a module, so that reading a config needs no ajv. */
export function compileConfigValidator(): void {
  // Every run loads the result, so it carries no descriptions.
  const schema = JSON.parse(
    readFileSync('schemas/config.schema.json', 'utf8'),
    (key, value: unknown) =>
      key === 'description' && typeof value === 'string' ? undefined : value,
  ) as AnySchemaObject;
  // `verbose` keeps the schema beside each error, which is where "did you mean" finds its choices.
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allErrors: true,
    verbose: true,
    strictTypes: false,
    inlineRefs: false,
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- or the module would `require` a helper
    unicode: false,
    logger: false,
  });
  ajv.addSchema(schema, 'config');
  writeFileSync(
    'src/config/validate.generated.js',
    standaloneCode(ajv, { validateConfig: 'config' }).replace(unreadMembers, ''),
  );
}
