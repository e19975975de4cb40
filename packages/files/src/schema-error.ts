import { asArray, asObject, McpwardError, parsePointer, suggest } from '@mcpward/model';
import type { Path, YamlFile } from './yaml';

/** What Ajv reports in its `verbose` mode. */
export interface ValidatorError {
  keyword: string;
  instancePath: string;
  params: unknown;
  message?: string;
  propertyName?: string;
  parentSchema?: Record<string, unknown>;
  data?: unknown;
}

const typeNames: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'a map of keys',
  string: 'text',
};

/**
 * Words the most telling of a validator's errors. `skip` drops leading keys of its paths, for a file
 * that was validated as a part of a config.
 */
export function schemaError(
  errors: readonly ValidatorError[],
  source: YamlFile,
  skip = 0,
): McpwardError {
  // A misspelt key also makes the right one missing, and the misspelling is the news.
  const error = errors.find(({ keyword }) => keyword === 'additionalProperties') ?? errors[0];
  if (!error) return new McpwardError('The file is not valid.', { location: source.locate([]) });
  const { path, message, remedy } = describe(error, parsePointer(error.instancePath).slice(skip));
  return new McpwardError(message, { location: source.locate(path), remedy });
}

function describe(
  error: ValidatorError,
  path: Path,
): { path: Path; message: string; remedy?: string } {
  const params = asObject(error.params);
  const place = path.length > 0 ? path.join('.') : 'The file';
  const properties = asObject(error.parentSchema?.properties);
  switch (error.keyword) {
    case 'additionalProperties': {
      const key = String(params.additionalProperty);
      return {
        path: [...path, key],
        message: `Unknown key "${key}"${path.length > 0 ? ` in ${place}` : ''}.`,
        remedy: whereItBelongs(key, error) ?? suggest(key, Object.keys(properties)),
      };
    }
    case 'required':
    case 'dependencies':
      return {
        path,
        message: `${place} needs "${String(params.missingProperty)}".`,
        remedy: `Add the key "${String(params.missingProperty)}".`,
      };
    case 'enum':
      return {
        path: error.propertyName === undefined ? path : [...path, error.propertyName],
        message: `${place} cannot be ${JSON.stringify(error.data)}.`,
        remedy: suggest(String(error.data), asArray(params.allowedValues).map(String)),
      };
    case 'type': {
      const wanted = [params.type].flat().map((type) => typeNames[String(type)] ?? String(type));
      return {
        path,
        message: `${place} must be ${wanted.join(', or ')}.`,
        remedy: typeRemedy(params.type, error.data),
      };
    }
    case 'minLength':
      return { path, message: `${place} is empty.`, remedy: 'Give it a value.' };
    default:
      return {
        path,
        message: `${place} ${error.message ?? 'is not valid'}.`,
        remedy: 'Correct the value.',
      };
  }
}

/** For a key that is spelt right, and stands in the wrong place. */
function whereItBelongs(key: string, { parentSchema }: ValidatorError): string | undefined {
  if (key === 'mcpServers')
    return 'This is the form of a client config. Name that file under `import:` instead.';
  const { properties } = asObject(asObject(parentSchema?.definitions).server);
  return Object.hasOwn(asObject(properties), key)
    ? `It is a setting of one server. Put it under \`servers.NAME\`, also for an imported one.`
    : undefined;
}

function typeRemedy(wanted: unknown, found: unknown): string {
  if (found === null) return 'Give it a value, or remove the key.';
  if (wanted === 'array') return 'Write it as [first, second].';
  if (wanted === 'string' && typeof found !== 'object') return 'Put the value in quotes.';
  if (wanted === 'integer' || wanted === 'number')
    return 'Write digits only, with no quotes or unit.';
  return 'Check the value and its indentation.';
}
