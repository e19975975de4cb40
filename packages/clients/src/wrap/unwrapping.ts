import { editValue, type Edit } from '@mcpward/files';
import { asObject, type JsonObject } from '@mcpward/model';
import { Fields } from '../fields';
import { parseGuardCall, type GuardCall } from '../guard-call';
import { urlKeys } from '../remote-server';
import {
  bearerKey,
  headerKeys,
  headerOf,
  holderIn,
  parked,
  urlVariable,
  type Holder,
} from './form';

/** The call of the guard that an entry makes, if it makes one. */
export function guardCallIn(entry: JsonObject): GuardCall | undefined {
  return parseGuardCall(wordsOf(holderIn(entry)));
}

/** An entry that `wrap` wrote, as it was before. Any other is given back as it is. */
export function unwrapped(entry: JsonObject): JsonObject {
  return guardCallIn(entry)?.from === undefined ? entry : editValue(entry, unwrapping(entry) ?? []);
}

/** The edits that take the guard out of an entry, or `undefined` if the entry does not hold its server. */
export function unwrapping(entry: JsonObject): Edit[] | undefined {
  const holder = holderIn(entry);
  const call = guardCallIn(entry);
  const edits = call && (call.command.length > 0 ? unwrapLocal : unwrapRemote)(holder, call);
  const unparking = Object.keys(holder.settings)
    .filter((key) => key.startsWith(parked))
    .map((key): Edit => ({ op: 'rename', path: holder.at(key), key: key.slice(parked.length) }));
  return edits && [...edits, ...unparking];
}

function wordsOf({ settings, commandKey }: Holder): string[] {
  return [settings[commandKey] ?? [], settings.args ?? []].flat().map(String);
}

function unwrapLocal(holder: Holder, { command, was, env }: GuardCall): Edit[] | undefined {
  const { settings, at, commandKey } = holder;
  if (env.length > 0) return undefined;
  const count = wordsOf(holder).length - command.length;
  if (Array.isArray(settings[commandKey])) return [{ op: 'shift', path: at(commandKey), count }];
  const [program = '', ...args] = command;
  if (args.length === 0 && !was.has('args')) return asOneMember(holder, commandKey, program);
  return [
    { op: 'set', path: at(commandKey), value: program },
    { op: 'shift', path: at('args'), count },
  ];
}

function unwrapRemote(holder: Holder, { was, url: onTheLine }: GuardCall): Edit[] | undefined {
  const { settings, at } = holder;
  const envKey = 'environment' in settings ? 'environment' : 'env';
  const env = asObject(settings[envKey]);
  const url = onTheLine ?? env[urlVariable];
  const urlKey = urlKeys.find((key) => was.has(key));
  if (typeof url !== 'string' || !urlKey) return undefined;

  const edits = asOneMember(holder, urlKey, url);
  for (const key of ['type', 'transport']) {
    const value = was.get(key);
    if (value && key in settings) edits.push({ op: 'set', path: at(key), value });
  }

  const variables = Object.keys(env);
  const isOnlyUrl = urlVariable in env && variables.length === 1;
  if (urlVariable in env)
    edits.push({ op: 'remove', path: isOnlyUrl ? at(envKey) : at(envKey, urlVariable) });
  const headers = variables.flatMap((variable): Edit[] => {
    const key = headerOf(variable);
    return key === undefined ? [] : [{ op: 'rename', path: at(envKey, variable), key }];
  });
  // Any other variable stays one, since as a header it would be sent to the server.
  const others = variables.filter((name) => name !== urlVariable && headerOf(name) === undefined);
  const key = headerKeys.find((one) => was.has(one)) ?? 'headers';
  if (headers.length > 0 && others.length === 0) {
    edits.push(...headers, { op: 'rename', path: at(envKey), key });
  } else if (headers.length > 0) {
    const named = variables.flatMap((name) => {
      const header = headerOf(name);
      return header === undefined ? [] : [[header, String(env[name])] as const];
    });
    edits.push(
      { op: 'insertBefore', path: at(urlKey), key, value: Object.fromEntries(named) },
      ...headers.map(({ path }): Edit => ({ op: 'remove', path })),
    );
  }

  const [bearer] = was.has(bearerKey) ? new Fields(settings).list('env_vars') : [];
  if (bearer) {
    edits.push(
      { op: 'set', path: at('env_vars'), value: bearer },
      { op: 'rename', path: at('env_vars'), key: bearerKey },
    );
  } else if ('env_vars' in settings) edits.push({ op: 'remove', path: at('env_vars') });
  return edits;
}

/** Turns a command and its arguments into one member. */
function asOneMember({ settings, at, commandKey }: Holder, key: string, value: string): Edit[] {
  const isList = Array.isArray(settings[commandKey]);
  const path = at(isList ? commandKey : 'args');
  const removal: Edit[] = isList ? [] : [{ op: 'remove', path: at(commandKey) }];
  return [...removal, { op: 'set', path, value }, { op: 'rename', path, key }];
}
