import { isObject, type JsonObject } from '@mcpward/model';
import { exchangesOf } from '../../live/exchanges';
import { irregularitiesOf, isResponse, messagesOf } from '../../live/wire';
import { liveRequirement, type Fault } from '../../requirement';
import { integer, kind, mismatches, text, type Members } from '../../shape';

const version = kind('"2.0"', (value) => value === '2.0');
const id = kind('a string or an integer', (value) => text(value) || integer(value));
const callShape: Members = { 'jsonrpc!': version, 'method!': text, id, params: {} };
const responseShape: Members = {
  'jsonrpc!': version,
  result: {},
  error: { 'code!': integer, 'message!': text },
};
const knownMembers = new Set(['jsonrpc', 'id', 'method', 'params', 'result', 'error']);

export const jsonRpc = liveRequirement({
  id: 'compliance/json-rpc',
  level: 'MUST',
  page: 'basic',
  summary: 'Every message is well-formed JSON-RPC 2.0 in UTF-8.',
  help:
    'The official clients drop a message that they cannot validate, and the request then times ' +
    'out with no hint why. Send "jsonrpc": "2.0", and in a response the `id` with either an object ' +
    'as `result` or an `error` that has an integer `code` and a string `message`. Add nothing else ' +
    'at the top level, not even "error": null.',
  check(context) {
    const { connection, fault } = context;
    const { wire, transport } = connection;
    const calls = messagesOf(wire, 'received').filter((message) => !isResponse(message));
    for (const sent of [...calls, ...exchangesOf(context).map(({ response }) => response)]) {
      for (const { message, severity } of faultsIn(sent)) fault({ message, severity, sent });
    }
    const [garbled] = irregularitiesOf(wire, 'invalid-utf8');
    if (garbled !== undefined) fault({ message: 'A message is not valid UTF-8.', sent: garbled });
    const unreadable = transport === 'stdio' ? undefined : irregularitiesOf(wire, 'not-json')[0];
    if (unreadable !== undefined) fault({ message: 'A message is not JSON.', sent: unreadable });
  },
});

function* faultsIn(message: JsonObject): Generator<Fault> {
  if (isResponse(message) && 'result' in message === 'error' in message) {
    yield { message: 'A response does not have exactly one of `result` and `error`.' };
  } else if (isResponse(message) && !isObject(message.result ?? message.error)) {
    yield { message: 'The `result` or `error` of a response is not an object.' };
  } else {
    for (const mismatch of mismatches(message, isResponse(message) ? responseShape : callShape)) {
      yield { ...mismatch, message: `In a message, ${mismatch.message}` };
    }
  }
  if (Object.keys(message).some((member) => !knownMembers.has(member))) {
    yield { severity: 'warning', message: 'A message has a member that JSON-RPC does not define.' };
  }
}
