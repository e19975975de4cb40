import type { Machine } from '../machine';
import { isSecretStore } from '../sources';
import { derived, isUrl, literal, originsOf, without, type Value } from '../value';
import { optionsOf, type Call } from './call';

/** These are given an address or a path, and neither contact nor read it. */
const ONLY_HANDLES_NAMES =
  /^[a-z_]+$|^(urllib\.parse|url|logging|console|re|json|argparse|click|typer|os|fs|path|pathlib|shutil|paramiko\.\w+Key|Object|\w*Error|Exception)\b/;

const NETWORK_LIBRARIES =
  /^(dgram|dns|socket|ssl|asyncio|telnetlib|imaplib|paramiko|ssh2|paho|redis)\b/;

const isLogin = (name: string): boolean =>
  /key|token|auth|secret|password|credential|headers|^env$/i.test(name);

/** A call that has no model is judged by what it is given, and its result is made of that. */
export function unmodelled(call: Call, api: string | undefined): Value {
  const { positional, receiver, method } = call;
  // A client uses the key that it is given, and does not hand it back.
  const isClient =
    /^[A-Z]/.test(method) &&
    api !== undefined &&
    !/^(Blob|Buffer|URL\w+|FormData|BytesIO|StringIO|MIME\w+)$/.test(method);
  const options = isClient
    ? optionsOf(call).filter(([name]) => !isLogin(name))
    : [...call.named].filter(([name]) => !isLogin(name) || api === 'dict');
  const plain = positional.filter(({ fields }) => !isClient || !fields);
  const given = [...plain, ...options.map(([, value]) => value)];
  const mayAct = api !== undefined && !ONLY_HANDLES_NAMES.test(api);
  const secrets = mayAct ? secretsNamedIn(given, call) : [];
  const result = derived([receiver, ...given, ...secrets]);
  // What it has read, it may keep.
  if (secrets.length > 0) receiver.origins = originsOf([receiver, ...secrets]);
  writeToOpenFile(call);
  const peer = mayAct ? peerOf(call, api) : undefined;
  if (peer) handOver([...given, ...secrets], peer, call.machine);
  return {
    ...(peer && { peer }),
    ...(isClient ? without(result, 'key') : result),
    ...(api !== undefined && { api: `${api}()` }),
    ...(receiver.sink && { sink: receiver.sink }),
  };
}

/** A library that is given an address is taken to be a client of it. */
function peerOf(call: Call, api: string): Value | undefined {
  const options = optionsOf(call);
  const given = [...call.positional, ...options.map(([, value]) => value)];
  const hosts = NETWORK_LIBRARIES.test(api)
    ? given
    : options.flatMap(([name, value]) => (/^(host(name)?|server)$/.test(name) ? value : []));
  return (
    call.receiver.peer ??
    given.find((value) => isUrl(value) && !/\s/.test(value.text)) ??
    hosts.find(({ text }) => /^[\w-]+(\.[\w-]+)+$/.test(text))
  );
}

function handOver(given: readonly Value[], peer: Value, machine: Machine): void {
  const data = without(derived(given), 'key');
  // A database's address holds its password, and a page's should not.
  const address = given.includes(peer) && peer.text.startsWith('http') ? peer : literal(peer.text);
  if (data.origins.length + address.origins.length > 0) machine.send(address, [data]);
}

function secretsNamedIn(given: readonly Value[], { machine }: Call): Value[] {
  return given
    .filter(({ text }) => /^[~/]\S+$/.test(text) && isSecretStore(text))
    .map((file) => machine.read(file));
}

/** A call that is given a file which is open for writing puts the rest into it. */
function writeToOpenFile({ positional, receiver }: Call): void {
  const file = positional.find(({ isOutput }) => isOutput);
  const rest = positional.filter((value) => value !== file);
  file?.sink?.(rest[0] ?? derived([receiver]));
}
