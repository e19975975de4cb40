import type { Edit } from '@mcpward/files';
import { asObject, isObject, McpwardError, type JsonObject } from '@mcpward/model';
import { withoutSecrets } from '@mcpward/secrets';
import { Fields } from '../fields';
import { urlKeys } from '../remote-server';
import {
  bearerKey,
  headerKeys,
  headerVariable,
  holderIn,
  parked,
  urlVariable,
  type Holder,
} from './form';

/** The command line of the guard, up to where it names the server's command or URL. */
export type GuardWords = readonly [string, ...string[]];

const signInKeys = ['oauth', 'auth', 'headersHelper', 'authProviderType', 'oauth_resource'];

/** The edits that put the guard in front of an entry. A fault goes on from "x is left as it is:". */
export function wrapping(entry: JsonObject, guard: GuardWords): Edit[] {
  const holder = holderIn(entry);
  const fields = new Fields(holder.settings);
  const urlKey = urlKeys.find((key) => fields.has(key));
  const isRemote =
    !fields.has(holder.commandKey) || /http|sse|remote/i.test(fields.text('type') ?? '');
  if (isRemote && urlKey) return wrapRemote(holder, urlKey, guard);
  if (!isRemote) return wrapLocal(holder, guard);
  throw new McpwardError('it has neither a "command" nor a "url"');
}

function wrapLocal(holder: Holder, [program, ...words]: GuardWords): Edit[] {
  const { settings, at, commandKey } = holder;
  const fields = new Fields(settings);
  // From a folder outside the project, the guard would not find it.
  const mayBeOutside = /^(?:[\\/~${]|\w:|\.\.)/.test(fields.text('cwd') ?? '');
  const edits = park(holder, mayBeOutside ? ['cwd'] : []);
  if (Array.isArray(settings[commandKey]))
    return [...edits, { op: 'prepend', path: at(commandKey), items: [program, ...words, '--'] }];

  const command = fields.text(commandKey) ?? '';
  if (!Array.isArray(settings.args)) {
    const args = [...words, '--', command];
    return [...edits, ...park(holder, ['args']), ...asCommand(holder, commandKey, program, args)];
  }
  const was = fields.list('args').length === 0 ? ['--was', 'args'] : [];
  return [
    ...edits,
    { op: 'set', path: at(commandKey), value: program },
    { op: 'prepend', path: at('args'), items: [...words, ...was, '--', command] },
  ];
}

function wrapRemote(holder: Holder, urlKey: string, [program, ...words]: GuardWords): Edit[] {
  const { settings, at } = holder;
  const signIn = signInKeys.find((key) => settings[key]);
  if (signIn) {
    throw new McpwardError(
      `its client signs in for it ("${signIn}"), and a guard cannot use that`,
      {
        remedy:
          'Move the sign-in to this server in mcpward.yaml, run `mcpward login`, and wrap again.',
      },
    );
  }
  const fields = new Fields(settings);
  const url = fields.text(urlKey) ?? '';
  const hidesUrl = /[${]/.test(url) || withoutSecrets({ url }).variables.length > 0;
  const typeKey = ['type', 'transport'].find((key) => typeof settings[key] === 'string');
  const type = typeKey && fields.text(typeKey);
  // OpenCode has its own names, and one list for the whole command.
  const isOpenCode = type === 'remote';
  const envKey = isOpenCode ? 'environment' : 'env';
  const headersKey = headerKeys.find((key) => Object.keys(asObject(settings[key])).length > 0);
  const bearer = fields.text(bearerKey);

  const was = [typeKey && `${typeKey}=${type}`, urlKey, headersKey, bearer && bearerKey];
  const args = [
    ...words,
    '--was',
    was.filter(Boolean).join(','),
    ...(hidesUrl ? [] : ['--url', url]),
  ];
  const inTheWay = [
    'command',
    'args',
    'env',
    'environment',
    'env_vars',
    'env_http_headers',
    'oauth',
  ];
  const unused = [...urlKeys, ...headerKeys].filter((key) => key !== urlKey && key !== headersKey);
  const edits = park(holder, [...inTheWay, ...unused]);
  if (typeKey) edits.push({ op: 'set', path: at(typeKey), value: isOpenCode ? 'local' : 'stdio' });

  if (headersKey) {
    const headers = Object.keys(asObject(settings[headersKey]));
    const path = at(headersKey, headers[0] ?? '');
    if (hidesUrl) edits.push({ op: 'insertBefore', path, key: urlVariable, value: url });
    for (const header of headers)
      edits.push({ op: 'rename', path: at(headersKey, header), key: headerVariable(header) });
    edits.push({ op: 'rename', path: at(headersKey), key: envKey });
  } else if (hidesUrl) {
    edits.push({
      op: 'insertBefore',
      path: at(urlKey),
      key: envKey,
      value: { [urlVariable]: url },
    });
  }
  edits.push(...passingOn(holder, urlKey, bearer));

  if (!isOpenCode) return [...edits, ...asCommand(holder, urlKey, program, args)];
  return [
    ...edits,
    { op: 'set', path: at(urlKey), value: [program, ...args] },
    { op: 'rename', path: at(urlKey), key: 'command' },
  ];
}

/** Codex reads some headers from variables itself, and gives a program only those in `env_vars`. */
function passingOn({ settings, at }: Holder, urlKey: string, bearer: string | undefined): Edit[] {
  const { env_http_headers: fromVariables } = settings;
  const names = isObject(fromVariables) ? Object.values(fromVariables).map(String) : [];
  if (bearer) {
    return [
      { op: 'set', path: at(bearerKey), value: [bearer, ...names] },
      { op: 'rename', path: at(bearerKey), key: 'env_vars' },
    ];
  }
  return names.length > 0
    ? [{ op: 'insertBefore', path: at(urlKey), key: 'env_vars', value: names }]
    : [];
}

/** Turns one member into a command and its arguments. */
function asCommand(
  { at, commandKey }: Holder,
  key: string,
  program: string,
  args: string[],
): Edit[] {
  return [
    { op: 'set', path: at(key), value: args },
    { op: 'rename', path: at(key), key: 'args' },
    { op: 'insertBefore', path: at('args'), key: commandKey, value: program },
  ];
}

function park({ settings, at }: Holder, keys: readonly string[]): Edit[] {
  return keys
    .filter((key) => key in settings)
    .map((key) => ({ op: 'rename', path: at(key), key: parked + key }));
}
