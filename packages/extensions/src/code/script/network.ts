import { derived, isUrl, joined, list, literal, record, unknown, type Value } from '../value';
import { argument, optionsOf, type Call, type Model, type Models } from './call';

const CLIENTS = /^(requests|httpx|aiohttp|urllib3|axios|got|ky|superagent|needle|undici|request)\b/;
const ADDRESS = /^(url|uri|hostname|host|base_?url|prefixUrl)$/i;
const LOGIN = /^(headers|auth|cookies|cert|key|ca|agent|verify|context|proxies|timeout|signal)$/;
const VERB = /^(GET|POST|PUT|PATCH|DELETE|HEAD)$/i;

/** Libraries differ in the order of their arguments, so each is known by its look or its name. */
const request: Model = (call) => {
  const { machine, receiver, positional } = call;
  const options = [...(receiver.fields ?? []), ...optionsOf(call)];
  const plain = positional.filter(
    (value) => (!value.fields || isUrl(value)) && !value.call && !VERB.test(value.text),
  );
  const given = options.filter(([key]) => ADDRESS.test(key)).map(([, value]) => value);
  const to = plain.find(isUrl) ?? given[0] ?? plain[0] ?? unknown();
  const login = options.filter(([key]) => LOGIN.test(key)).map(([, value]) => value);
  const rest = options.filter(([key]) => !LOGIN.test(key)).map(([, value]) => value);
  const keys = positional.filter(({ fields }) => fields?.size === 0);
  // A session sends what was put into it, such as cookies.
  return machine.send(to, [...plain, ...rest, ...keys], [...login, derived([receiver])]);
};

/** A client or a request that is not yet sent: it keeps its address and its headers. */
const prepared: Model = (call) => {
  const [url, data, headers] = call.positional.filter(({ fields }, index) => index > 0 || !fields);
  const given = Object.entries({ url, data, headers }).flatMap(([key, value]): [string, Value][] =>
    value ? [[key, value]] : [],
  );
  const named = call.language === 'python' && url ? [...call.named] : optionsOf(call);
  return { ...record(new Map([...given, ...named])), api: 'requests' };
};

function connect(call: Call): Value {
  const parts = call.positional
    .flatMap((value) => value.items ?? [value])
    .filter(({ call: run }) => !run);
  const host = optionsOf(call).find(([key]) => ADDRESS.test(key))?.[1];
  return call.machine.send(host ?? parts.find(({ text }) => !/^\d+$/.test(text)) ?? unknown());
}

export const networkModels: Models = [
  [
    /^urllib\.parse\.urljoin$/,
    ({ positional }) =>
      positional.findLast(isUrl) === positional[0] ? joined(positional, '/') : positional[1],
  ],
  [/^urllib(2|\.request)\.Request$|^Request$/, prepared],
  [
    new RegExp(`${CLIENTS.source}.*\\.(\\w*(Session|Client|PoolManager)|session|create)$`),
    prepared,
  ],
  [
    new RegExp(`${CLIENTS.source}(.*\\.(get|post|put|patch|delete|head|request|stream|fetch))?$`),
    request,
  ],
  [/^(node-|cross-)?fetch$|^https?\.(request|get)$|^navigator\.sendBeacon$/, request],
  [/^urllib.*\.(urlopen|open)$/, request],
  [
    /^urllib.*\.urlretrieve$/,
    (call) => {
      const file = call.positional[1] ?? call.named.get('filename') ?? call.machine.temporaryPath();
      call.machine.write(file, call.machine.send(argument(call, 0, 'url')));
      return list([file]);
    },
  ],
  [/^(net|tls)\.(connect|createConnection)$|^socket\.create_connection$|^(ws|WebSocket)$/, connect],
  [/^(http\.client|httplib)\.HTTPS?Connection$|^smtplib\.SMTP\w*$|^ftplib\.FTP\w*$/, connect],
  [
    /^(socket\.socket|net\.Socket)\(\)\.connect$/,
    (call) => Object.assign(call.receiver, connect(call)),
  ],
  [
    /^XMLHttpRequest\(\)\.open$/,
    (call) => Object.assign(call.receiver, call.machine.send(argument(call, 1))),
  ],
  [
    /^socket\.socket\(\)\.sendto$/,
    (call) => call.machine.send(argument(call, 1).items?.[0] ?? unknown(), [argument(call, 0)]),
  ],
  [
    /^socket\.(gethostbyname|getaddrinfo)$|^dns\b.*\.(lookup|resolve\w*)$/,
    (call) => call.machine.send(argument(call, 0)),
  ],
  [
    /^(url\.)?URL$/,
    (call) => {
      const [path = literal(''), base] = call.positional;
      const steps = base && !isUrl(path) ? [base, ...(isUrl(base) ? [] : [literal('..')])] : [];
      const url = joined([...steps, path], '/');
      return {
        ...derived([url], url.text),
        fields: new Map([
          ['hostname', url],
          ['href', url],
          ['pathname', url],
        ]),
      };
    },
  ],
];
