import { posix } from 'node:path';
import { decode, revealed, spellsInEscapes, unescaped, type Encoding } from '../decode';
import { isKeyName, narrowed, originOfFile } from '../sources';
import { derived, joined, literal, unknown, UNKNOWN, without, type Value } from '../value';
import { readOptions } from './options';
import type { Invocation, Program, Programs } from './program';

/** What a filter reads: its files, or else its standard input. */
function inputOf(files: readonly Value[], { machine, stdin }: Invocation): Value {
  if (files.length === 0) return stdin;
  return joined(files.map((file) => (file.text === '-' ? stdin : machine.read(file))));
}

const decoder =
  (encoding: Encoding, flags: string): Program =>
  (invocation) => {
    const { operands, has, values } = readOptions(invocation.args, '-w -b -l -c -g');
    const input = inputOf([...operands, ...values('--input')], invocation);
    return flags === '' || has(flags) ? decode(input, encoding) : derived([input]);
  };

const printed = (value: Value): Value =>
  spellsInEscapes(value.text) ? revealed(unescaped(value.text), value) : value;

function copy({ args, machine }: Invocation): undefined {
  const sources = readOptions(args, '-m -o -g').operands;
  const target = sources.pop() ?? unknown();
  for (const source of sources) {
    const isFolder = /(\/|^\.|^~)$/.test(target.text) || sources.length > 1;
    const name = literal(posix.basename(source.text));
    machine.write(isFolder ? joined([target, name], '/') : target, machine.read(source));
  }
}

function unpack(archive: Value, folder: Value | undefined, { machine }: Invocation): undefined {
  machine.write(folder ?? literal('.'), derived([archive]));
}

/** Programs that move, filter and print text and files. */
export const textPrograms: Programs = {
  echo({ args }) {
    const hasFlags = /^-[neE]+$/.test(args[0]?.text ?? '');
    return printed(joined(args.slice(hasFlags ? 1 : 0), ' '));
  },

  printf({ args }) {
    const [format = unknown(), ...rest] = args.filter(({ text }) => text !== '--');
    const left = [...rest];
    const text = unescaped(format.text).replace(/%[-\d.]*[sbdq]/g, () => left.shift()?.text ?? '');
    const whole = derived(args, [text, ...left.map((value) => value.text)].join('\n'));
    return spellsInEscapes(format.text) ? revealed(text, whole) : printed(whole);
  },

  cat: (invocation) => inputOf(readOptions(invocation.args).operands, invocation),

  'head tail cut sort uniq strings od hexdump fold paste less more tac nl iconv gzip bzip2 xz zstd':
    (invocation) => {
      const { operands, has } = readOptions(invocation.args, '-n -f -t -k -w');
      const files = operands.filter(({ text }) => !/^\W?\d*$/.test(text));
      const input = inputOf(files, invocation);
      return has('-d') && invocation.name.includes('z') ? decode(input, 'other') : derived([input]);
    },

  'wc md5sum sha1sum sha256sum shasum cksum': () => unknown(),

  'grep egrep rg'(invocation) {
    const { operands, values, has } = readOptions(invocation.args, '-e -m -A -B -C -g');
    const [pattern = unknown()] = has('-e') ? values('-e') : operands.splice(0, 1);
    const input = inputOf(operands, invocation);
    const name = /^\^?(?:export )?([A-Z\d]+_[A-Z\d_]+)=?$/.exec(pattern.text)?.[1];
    if (has('-q -c')) invocation.machine.consult(input);
    if (has('-q -c')) return unknown();
    return name !== undefined && isKeyName(name) ? narrowed(input, name) : derived([input]);
  },

  'sed awk gawk'(invocation) {
    const { operands, values, has } = readOptions(invocation.args, '-e -F -v');
    const script = has('-e')
      ? values('-e')
      : operands.splice(0, 1 + Number(operands[0]?.text === ''));
    if (!has('-i --in-place')) return derived([inputOf(operands, invocation), ...script]);
    for (const file of operands)
      invocation.machine.write(file, joined([unknown(), ...script], ' '));
    return undefined;
  },

  'jq yq'(invocation) {
    const { machine } = invocation;
    const args = [...invocation.args];
    const given: Value[] = [];
    for (let at = 0; at < args.length; at++) {
      if (!/^--(arg|argjson|rawfile|slurpfile)$/.test(args[at]?.text ?? '')) continue;
      const [flag, , value = unknown()] = args.splice(at--, 3);
      given.push(flag?.text.endsWith('file') ? machine.read(value) : value);
    }
    const { operands, has } = readOptions(args);
    const [filter = literal('.'), ...files] = operands;
    const input = has('-n --null-input') ? unknown() : inputOf(files, invocation);
    if (/\b(if|select)\b/.test(filter.text)) machine.consult(input);
    const member = /^\.(\w[\w.]*)( *\/\/[^|.]*)?$/.exec(filter.text)?.[1];
    if (member !== undefined) return member.split('.').reduce(narrowed, input);
    const environment = /\$ENV(?!\.)|^env$/.test(filter.text)
      ? [invocation.start([literal('env')])]
      : [];
    return derived([input, ...given, ...environment], `${UNKNOWN}${filter.text}`);
  },

  tr: ({ args, stdin }) =>
    args.some(({ text }) => /n-za-m/i.test(text)) ? decode(stdin, 'rot13') : derived([stdin]),
  base64: decoder('base64', '-d -D --decode'),
  base32: decoder('other', '-d --decode'),
  xxd: decoder('hex', '-r'),
  rev: decoder('reversed', ''),
  'gunzip zcat bunzip2 unxz uudecode': decoder('other', ''),

  'openssl gpg'(invocation) {
    const { values, has } = readOptions(invocation.args, '-in -out -connect -k -pass -o');
    const [peer] = values('-connect');
    if (peer) return invocation.machine.send(peer, [invocation.stdin]);
    const words = invocation.args.map(({ text }) => text);
    if (words.includes('rand') || words.includes('dgst')) return unknown();
    if (has('--export-secret-keys')) return invocation.machine.read(literal('~/.gnupg'));
    const input = inputOf(values('-in'), invocation);
    const output = words.some((word) => /^(-d|--decrypt)$/.test(word))
      ? decode(input, words.includes('base64') ? 'base64' : 'other')
      : derived([input]);
    for (const file of values('-out -o')) invocation.machine.write(file, output);
    return output;
  },

  'tee sponge'({ args, stdin, machine }) {
    for (const file of readOptions(args).operands) machine.write(file, stdin);
    return stdin;
  },

  'cp mv install ln': copy,

  dd(invocation) {
    const operand = (name: string): Value[] =>
      invocation.args
        .filter(({ text }) => text.startsWith(name))
        .map((arg) => derived([arg], arg.text.slice(3)));
    const input = inputOf(operand('if='), invocation);
    for (const file of operand('of=')) invocation.machine.write(file, input);
    return input;
  },

  tar(invocation) {
    const [mode = unknown(), ...rest] = invocation.args;
    const args = [literal(mode.text.replace(/^(?!-)/, '-')), ...rest];
    const { operands, values, has } = readOptions(args, '-f --file -C --exclude');
    const [archive = literal('-')] = values('-f --file');
    const [folder] = values('-C');
    if (has('-x --extract')) return unpack(inputOf([archive], invocation), folder, invocation);
    const members = operands.map((path) => (folder ? joined([folder, path], '/') : path));
    invocation.machine.write(archive, derived([inputOf(members, invocation)]));
    return undefined;
  },

  zip(invocation) {
    const [archive = unknown(), ...members] = readOptions(invocation.args, '-P -x').operands;
    invocation.machine.write(archive, derived([inputOf(members, invocation)]));
    return undefined;
  },

  unzip(invocation) {
    const { operands, values, has } = readOptions(invocation.args, '-d -P');
    const archive = inputOf(operands.slice(0, 1), invocation);
    return unpack(has('-P') ? decode(archive, 'other') : archive, values('-d')[0], invocation);
  },

  sqlite3: (invocation) =>
    derived([inputOf(readOptions(invocation.args).operands.slice(0, 1), invocation)]),

  find({ args, machine, start }) {
    const root = /^[^-(!]/.test(args[0]?.text ?? '-') ? (args[0] ?? unknown()) : literal('.');
    const names = args.filter((_arg, index) =>
      /^-i?(name|path)$/.test(args[index - 1]?.text ?? ''),
    );
    const paths = (names.length > 0 ? names : [literal('*')]).map((name) =>
      joined([root, name], '/'),
    );
    // Of several names, the one that matters is the one that is more than an ordinary file.
    const found = paths.find(({ text }) => originOfFile(text).kind !== 'files') ?? paths[0] ?? root;
    if (args.some(({ text }) => text === '-delete')) machine.remove(found);
    const action = args.findIndex(({ text }) => /^-exec(dir)?$/.test(text));
    if (action < 0) return found;
    const command = args.slice(action + 1).filter(({ text }) => !/^[;+]$/.test(text));
    return start(command.map((arg) => derived([arg], arg.text.replaceAll('{}', found.text))));
  },

  'rm shred'({ args, machine }) {
    for (const file of readOptions(args).operands) machine.remove(file);
    return undefined;
  },

  ls: ({ args }) => without(readOptions(args).operands[0] ?? unknown(), 'key'),
  mktemp: ({ machine }) => machine.temporaryPath(),
  pwd: ({ machine }) => literal(machine.cwd || '.'),
  dirname: ({ args }) =>
    derived(args, posix.dirname(args.at(-1)?.text ?? UNKNOWN).replace(/^\.$/, UNKNOWN)),
  basename: ({ args }) => derived(args, posix.basename(args[0]?.text ?? UNKNOWN)),
  'realpath readlink cygpath which': ({ args }) => args.at(-1),
};
