import { posix } from 'node:path';
import { derived, joined, literal, unknown, type Value } from '../value';
import { readOptions } from './options';
import type { Invocation, Programs } from './program';

const CURL_BODY =
  '-d --data --data-binary --data-raw --data-ascii --data-urlencode --json -F --form';
const CURL_LOGIN = '-H --header -u --user -b --cookie --oauth2-bearer -A --user-agent -e --referer';
const CURL_OTHER =
  '-o --output -T --upload-file --url -X --request -m --max-time --connect-timeout -w --write-out ' +
  '--retry --retry-delay --proto -x --proxy -c --cookie-jar -D --dump-header --cacert --cert --key';
const WGET_VALUED =
  '-O --output-document -P --post-data --post-file --body-data --body-file --header -T -t -U -o';

const lastName = (url: Value): Value => literal(posix.basename(url.text.replace(/\?.*/s, '')));

const addressIn = (operands: readonly Value[]): Value =>
  operands.find(({ text }) => text.includes('://')) ?? operands[0] ?? unknown();

function contentOf(file: Value, { machine, stdin }: Invocation): Value {
  return /^(-|\/dev\/stdin)$/.test(file.text) ? stdin : machine.read(file);
}

/** An argument such as `@file` or `name=@file` stands for the file's content. */
function attached(arg: Value, invocation: Invocation): Value {
  const path = /^(?:[\w[\]-]*=?@|[\w-]+=<)([^;]+)/.exec(arg.text)?.[1];
  return path === undefined ? arg : contentOf(derived([arg], path), invocation);
}

function saved(answer: Value, file: Value | undefined, { machine }: Invocation): Value | undefined {
  if (!file || file.text === '-') return answer;
  machine.write(file, answer);
  return undefined;
}

const isRemote = ({ text }: Value): boolean => /^([\w.-]+@)?[\w.${}-]{2,}:/.test(text);

export const networkPrograms: Programs = {
  curl(invocation) {
    const options = readOptions(invocation.args, `${CURL_BODY} ${CURL_LOGIN} ${CURL_OTHER}`);
    const addresses = [...options.values('--url'), ...options.operands];
    const url = addressIn(addresses);
    const payload = [
      ...options.values(CURL_BODY).map((arg) => attached(arg, invocation)),
      ...options.values('-T --upload-file').map((file) => contentOf(file, invocation)),
      ...options.operands,
    ];
    const login = options.values(CURL_LOGIN).map((arg) => attached(arg, invocation));
    for (const other of addresses.filter((one) => one !== url && /^https?:/.test(one.text)))
      invocation.machine.send(other, payload, login);
    const [file] = options.has('-O --remote-name')
      ? [lastName(url)]
      : options.values('-o --output');
    return saved(invocation.machine.send(url, payload, login), file, invocation);
  },

  wget(invocation) {
    const { operands, values } = readOptions(invocation.args, WGET_VALUED);
    const url = addressIn(operands);
    const files = values('--post-file --body-file').map((file) => contentOf(file, invocation));
    const payload = [...values('--post-data --body-data'), ...files];
    const [file = joined([...values('-P'), lastName(url)], '/')] = values('-O --output-document');
    return saved(invocation.machine.send(url, payload, values('--header -U')), file, invocation);
  },

  'http https xh'(invocation) {
    const operands = readOptions(invocation.args).operands.filter(
      ({ text }) => !/^[A-Z]+$/.test(text),
    );
    const payload = operands.map((arg) => attached(arg, invocation));
    return invocation.machine.send(addressIn(operands), [...payload, invocation.stdin]);
  },

  'nc ncat netcat telnet'({ args, stdin, machine }) {
    const { operands, has } = readOptions(args, '-e -c --exec --sh-exec -w -p -q -i');
    const answer = machine.send(joined(operands, ':'), has('-z') ? [] : [stdin]);
    if (has('-e -c --exec --sh-exec')) machine.noteEvaluation(answer);
    return answer;
  },

  socat({ args, stdin, machine }) {
    const peer = args.map(({ text }) => /^(?:tcp|udp|openssl|ssl)[\w-]*:([^,]+)/i.exec(text)?.[1]);
    const address = peer.find(Boolean);
    if (address === undefined) return undefined;
    const answer = machine.send(literal(address), [stdin]);
    if (args.some(({ text }) => /^(exec|system):/i.test(text))) machine.noteEvaluation(answer);
    return answer;
  },

  'dig nslookup host ping'({ args, machine }) {
    const { operands } = readOptions(args, '-c -W -t');
    return machine.send(operands.find(({ text }) => /^[^@+].*\./s.test(text)) ?? unknown());
  },

  ssh({ args, stdin, machine }) {
    const [host = unknown(), ...command] = readOptions(
      args,
      '-i -p -o -l -L -R -F -J',
      true,
    ).operands;
    return machine.send(host, [stdin, ...command]);
  },

  'scp rsync sftp rclone gsutil azcopy'({ args, machine }) {
    const sources = readOptions(args, '-i -o -e --exclude').operands;
    const target = sources.pop() ?? unknown();
    const data = sources.map((one) => (isRemote(one) ? machine.send(one) : machine.read(one)));
    if (isRemote(target)) machine.send(target, data);
    else machine.write(target, derived(data));
    return undefined;
  },

  'mail mailx sendmail mutt'({ args, stdin, machine }) {
    const { operands, values } = readOptions(args, '-s -a -A');
    machine.send(operands[0] ?? unknown(), [stdin, ...values('-a -A').map((f) => machine.read(f))]);
    return undefined;
  },
};
