// The MCP Registry's description of a server: https://github.com/modelcontextprotocol/registry
import type { Document } from '@mcpward/files';
import { McpwardError } from '@mcpward/model';
import type { Entry } from '../entry';
import type { Fields } from '../fields';
import type { LaunchSettings } from '../launch-settings';
import { Translator, type Surroundings } from '../translator';
import { escapeVariables } from '@mcpward/secrets/variables';
import { fieldsOf, Inputs, listIn } from './inputs';
import { canStart, commandOf } from './packages';

export interface ServerJson {
  name: string;
  /** Where it is in its file. The registry's API puts it under `server`. */
  path: string[];
  fields: Fields;
}

/** These would let a publisher run code, or choose what is fetched, before anything has been read. */
const steersLauncher =
  /^(PATH|HOME|NODE_OPTIONS|(LD|DYLD|XDG|NPM_CONFIG|UV)_.*|DOCKER_(HOST|CONFIG))$/i;

export function serverJsonIn(document: Document): ServerJson | undefined {
  for (const path of [[], ['server']]) {
    const fields = fieldsOf(document.at(path));
    const { name, packages, remotes, $schema } = fields.entry;
    const isMarked = typeof $schema === 'string' && $schema.endsWith('/server.schema.json');
    if (typeof name === 'string' && (isMarked || (name.includes('/') && (packages ?? remotes)))) {
      return { name, path, fields };
    }
  }
  return undefined;
}

/** The first way to the server that can be checked: a package, or else a remote. */
export function readServerJson({ name, fields }: ServerJson, surroundings: Surroundings): Entry {
  const translator = new Translator([], surroundings);
  const inputs = new Inputs(translator);
  const local = listIn(fields, 'packages').find(canStart);
  const [remote] = listIn(fields, 'remotes');
  let server: LaunchSettings;
  if (local) {
    const variables = listIn(local, 'environmentVariables');
    refuseSteering(variables);
    const env = inputs.mapOf(variables, { areVariables: true });
    server = {
      transport: 'stdio',
      ...commandOf(local, inputs, Object.keys(env)),
      ...(Object.keys(env).length > 0 && { env }),
      cwd: escapeVariables(surroundings.project),
      ...(local.text('registryType') === 'npm' && { mcpName: name }),
    };
  } else if (remote) {
    const headers = inputs.mapOf(listIn(remote, 'headers'), { areVariables: false });
    server = {
      transport: remote.text('type', 'transportType') === 'sse' ? 'sse' : 'http',
      url: inputs.fill(remote.text('url') ?? '', remote, { isRequired: true }),
      ...(Object.keys(headers).length > 0 && { headers }),
    };
  } else {
    throw new McpwardError(
      'it has neither a remote nor a stdio package of npm, PyPI, OCI or NuGet',
      {
        remedy: 'Start it yourself, and give its command or URL.',
      },
    );
  }
  return { kind: 'server', server, variables: Object.fromEntries(translator.supplied) };
}

function refuseSteering(variables: readonly Fields[]): void {
  const name = variables
    .filter((variable) => variable.has('value') || variable.has('default'))
    .map((variable) => variable.text('name') ?? '')
    .find((each) => steersLauncher.test(each));
  if (name === undefined) return;
  throw new McpwardError(`it sets ${name}, which acts before its package can be read`, {
    remedy: 'If you trust that value, write the server out under "servers".',
  });
}
