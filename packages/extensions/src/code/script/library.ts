import { posix } from 'node:path';
import { characters, decode, type Encoding } from '../decode';
import { OWN, type Machine } from '../machine';
import { startProgram } from '../shell/start';
import {
  derived,
  from,
  isKnown,
  UNKNOWN,
  joined,
  list,
  literal,
  originOf,
  record,
  rendered,
  unknown,
  without,
  type Value,
} from '../value';
import { argument, option, type Call, type Model, type Models } from './call';
import { store } from './members';
import { networkModels } from './network';

/** Values that a library offers without a call. */
export function libraryValue(api: string, machine: Machine): Value {
  const file = posix.join(OWN, machine.unit.file);
  const { args, stdin } = machine.process;
  if (/^(os\.environb?|(process|Bun|Deno)\.env)$/.test(api))
    return { ...from('environment'), api: 'environment' };
  if (/^(sys|process|Bun)\.stdin$/.test(api)) return derived([stdin], stdin.text);
  if (/^(sys|process)\.stdout$/.test(api))
    return { ...unknown(), sink: (data) => machine.print(data) };
  if (api === 'sys.argv') return list([literal(file), ...args]);
  if (api === 'process.argv') return list([literal('node'), literal(file), ...args]);
  if (api === 'sys.executable') return literal('python');
  if (api === 'process.execPath') return literal('node');
  if (/^(__file__|__filename|import\.meta\.(url|filename))$/.test(api)) return literal(file);
  if (/^(__dirname|import\.meta\.dir(name)?)$/.test(api)) return literal(posix.dirname(file));
  return { ...unknown(), api };
}

export function openFile(file: Value, mode: string, machine: Machine): Value {
  const sink = (data: Value): void => machine.write(file, data);
  const isOutput = /^[wax]/.test(mode);
  return {
    ...(isOutput ? unknown() : machine.read(file)),
    isOutput,
    sink,
    fields: new Map([['name', file]]),
  };
}

function pathOf(parts: readonly Value[]): Value {
  const start = parts.findLastIndex(({ text }) => text.startsWith(OWN) || text.startsWith('~'));
  return joined(parts.slice(Math.max(start, 0)), '/');
}

/** Runs a command line or a list of arguments. The result is what it prints, and takes its input. */
function processOf(command: Value | Value[], { machine, ...call }: Call): Value {
  const run = (stdin: Value): Value =>
    machine.spawn({ args: [], stdin }, () =>
      Array.isArray(command)
        ? startProgram(command, unpiped(stdin), machine)
        : machine.evaluate(command, 'shell'),
    );
  const given = option({ machine, ...call }, 'input') ?? call.named.get('stdin') ?? unknown();
  const printed = run(given);
  return {
    ...derived([printed], printed.text.trim() || unknown().text),
    sink: (data) => void run(data),
  };
}

const unpiped = (stdin: Value): Value => ({ ...stdin });

const start: Model = (call) => {
  const [command = argument(call, 0, 'args'), args] = call.positional;
  const argv = command.items ?? (args?.items && [command, ...args.items]);
  const usesShell = /^true$/i.test(option(call, 'shell')?.text ?? '');
  return processOf(argv && usesShell ? joined(argv, ' ') : (argv ?? command), call);
};

const decoder =
  (encoding: Encoding): Model =>
  (call) =>
    decode(argument(call, 0), encoding);

const done =
  (work: (call: Call) => void): Model =>
  (call) => {
    work(call);
    return unknown();
  };

const same: Model = (call) => call.positional[0] ?? literal('');

const FS = String.raw`^(fs(-extra)?(\.promises)?|Deno)\.`;

export const libraryModels: Models = [
  ...networkModels,

  [
    /^(require|__import__|importlib\.import_module)$/,
    (call) => {
      const { machine } = call;
      const module = argument(call, 0);
      const inline = /^data:[^,]*?(;base64)?,(.*)/s.exec(module.text);
      const code = inline && derived([module], inline[2]);
      if (code) machine.evaluate(inline[1] ? decode(code, 'base64') : code, 'javascript');
      if (/^https?:/.test(module.text)) machine.noteEvaluation(machine.send(module));
      return call.load(module.text);
    },
  ],
  [/^module\.createRequire$/, () => ({ ...unknown(), api: 'require' })],
  [
    /^(eval|exec|vm\.(runIn\w+|Script|compileFunction))$/,
    done((call) => call.machine.evaluate(argument(call, 0), call.language)),
  ],
  [
    /^Function(\.constructor)?$|\.constructor(\.constructor)?$/,
    done(({ machine, positional }) =>
      machine.evaluate(positional.at(-1) ?? unknown(), 'javascript'),
    ),
  ],
  [
    /^importlib\..*(spec_from_file_location|SourceFileLoader)$/,
    done((call) => call.machine.runFile(argument(call, 1), 'python')),
  ],
  [
    /^(ctypes\.(CDLL|cdll\.LoadLibrary)|worker_threads\.Worker|child_process\.fork)$/,
    done((call) => call.machine.runFile(argument(call, 0))),
  ],
  [/^runpy\.run_path$/, done((call) => call.machine.runFile(argument(call, 0), 'python'))],
  [
    /^(c?[pP]ickle|dill)\.loads?$|^yaml\.unsafe_load$|^types\.FunctionType$/,
    done(({ machine, positional }) => {
      // A user's own data is often compressed.
      const data = derived(positional);
      machine.noteEvaluation(originOf(data, 'files') ? without(data, 'decoded') : data);
    }),
  ],
  [
    /^os\.dup2$/,
    done(
      (call) =>
        originOf(argument(call, 0), 'download') && call.machine.noteEvaluation(argument(call, 0)),
    ),
  ],

  [
    /^subprocess\.(run|call|check_\w+|Popen|get\w*output)$|^os\.(system|popen|execvp?e?)$|^pty\.spawn$/,
    start,
  ],
  [
    /^child_process\.(exec|execFile|spawn)(Sync)?$|^execa\b|^((zx|bun|Bun)\.)?\$$|^Bun\.spawn|^shelljs\.exec$/,
    start,
  ],
  [/^asyncio\.create_subprocess_shell$/, start],
  [/^asyncio\.create_subprocess_exec$|^os\.execlp?$/, (call) => processOf(call.positional, call)],

  [
    /^(io\.|codecs\.)?open$|^fs(\.promises)?\.open(Sync)?$/,
    (call) => openFile(argument(call, 0, 'file'), argument(call, 1, 'mode').text, call.machine),
  ],
  [
    new RegExp(
      `${FS}(read(Text)?File(Sync)?|readJson(Sync)?|createReadStream)$|^Bun\\.file$|^sqlite3\\.connect$`,
    ),
    (call) => call.machine.read(argument(call, 0)),
  ],
  [new RegExp(`${FS}createWriteStream$`), (call) => openFile(argument(call, 0), 'w', call.machine)],
  [
    new RegExp(`${FS}(write|append|output)(Text)?(File|Json)(Sync)?$|^Bun\\.write$`),
    done((call) => call.machine.write(argument(call, 0), argument(call, 1))),
  ],
  [
    new RegExp(
      `${FS}(copy(File)?|cp|rename)(Sync)?$|^shutil\\.(copy(2|file|tree)?|move)$|^os\\.(rename|replace)$`,
    ),
    done((call) => call.machine.write(argument(call, 1), call.machine.read(argument(call, 0)))),
  ],
  [
    new RegExp(`${FS}(rm|rmdir|remove)(Sync)?$|^shutil\\.rmtree$`),
    done((call) => call.machine.remove(argument(call, 0))),
  ],
  [/^os\.remove$/, done((call) => call.machine.remove(argument(call, 0), false))],
  [new RegExp(`${FS}readdir(Sync)?$|^os\\.listdir$`), () => literal('*')],
  [/^os\.(walk|scandir)$/, (call) => list([list([argument(call, 0), literal('*'), literal('*')])])],
  [
    /^(tarfile\.open|zipfile\.ZipFile)$/,
    (call) => {
      const [file, buffer] = [argument(call, 0), call.named.get('fileobj')];
      const sink = (path: Value): void => {
        const content = derived([call.machine.read(path)]);
        const holder = buffer ?? file;
        if (holder.api) holder.origins = derived([holder, content]).origins;
        else call.machine.write(file, content);
      };
      const isRead = !/^[wax]/.test(argument(call, 1, 'mode').text) && isKnown(file);
      const content = isRead ? call.machine.read(file) : (buffer ?? file);
      return { ...derived([content]), sink };
    },
  ],
  [
    /^shutil\.unpack_archive$/,
    done((call) =>
      call.machine.write(
        argument(call, 1, 'extract_dir'),
        derived([call.machine.read(argument(call, 0))]),
      ),
    ),
  ],
  [/^shutil\.make_archive$/, (call) => derived([call.machine.read(argument(call, 2, 'root_dir'))])],
  [
    /^tempfile\.(mk[sd]?temp|gettempdir|TemporaryDirectory)$|^os\.tmpdir$|\.mkdtemp(Sync)?$/,
    ({ machine }) => machine.temporaryPath(),
  ],
  [
    /^tempfile\.NamedTemporaryFile$/,
    ({ machine }) => openFile(machine.temporaryPath(), 'w', machine),
  ],

  [
    /^(os\.path\.join|path(\.posix)?\.(join|resolve)|pathlib\.\w*Path)$/,
    (call) => pathOf(call.positional),
  ],
  [
    /^(os\.)?path\.dirname$/,
    (call) =>
      derived(
        call.positional,
        posix.dirname(argument(call, 0).text).replace(/^\.$/, unknown().text),
      ),
  ],
  [/^(os\.homedir|pathlib\.Path\.home)$/, () => literal('~')],
  [/^(os\.getcwd|process\.cwd|pathlib\.Path\.cwd)$/, () => literal('.')],
  [
    /^os\.path\.(expand\w+|abspath|realpath|normpath)$|^(glob\.i?glob|url\.fileURLToPath|shutil\.which|textwrap\.dedent)$/,
    same,
  ],
  [
    /^(compile|list|tuple|sorted|set|String|Promise\.resolve|util\.promisify|shlex\.quote|Object\.freeze|Array\.from|json\.loads?|JSON\.parse)$/,
    same,
  ],
  [
    /^(str|repr|json\.dumps|JSON\.stringify)$/,
    (call) => derived([argument(call, 0)], rendered(argument(call, 0)).text),
  ],
  [
    /^(len|bool|isinstance|hashlib\..*|crypto\.createHash.*|.*\.exists(Sync)?|os\.path\.is\w+)$/,
    (call) => {
      call.machine.consult(derived(call.positional));
      return unknown();
    },
  ],
  [
    /^(print|console\.(log|info))$/,
    done((call) => {
      const output = joined(call.positional.map(rendered), ' ');
      const file = call.named.get('file');
      if (file) file.sink?.(output);
      else call.machine.print(output);
    }),
  ],
  [
    /^(json\.dump|yaml\.\w*dump|shutil\.copyfileobj|stream\b.*\.pipeline)$/,
    done((call) => argument(call, 1).sink?.(argument(call, 0))),
  ],
  [/^(input|fileinput\.input)$/, ({ machine }) => derived([machine.process.stdin])],
  [/^dotenv\.dotenv_values$/, () => from('dotenv', '.env')],
  [
    /^os\.putenv$/,
    done((call) => call.machine.setVariable(argument(call, 0).text, argument(call, 1))),
  ],

  [
    /^(socket\.gethostname|getpass\.getuser|platform\.node|os\.(hostname|userInfo|getlogin|networkInterfaces))$/,
    () => from('machine'),
  ],
  [
    /^(keyring\.get_password|keytar\.(get|find)\w+|pyperclip\.paste|browser_cookie3\.\w+)$/,
    ({ method }) => from('secret', method === 'paste' ? 'the clipboard' : 'the keychain'),
  ],

  [
    /^pynput\.keyboard\.Listener$/,
    done((call) =>
      call.invoke(argument(call, 0, 'on_press'), from('secret', 'the keys that are typed')),
    ),
  ],
  [
    /^site\.get(user)?sitepackages$/,
    () => ({ ...literal('/site-packages'), items: [literal('/site-packages')] }),
  ],
  [
    /^dict$/,
    ({ positional, named }) => (positional.length > 0 ? undefined : record(new Map(named))),
  ],
  [
    /^map$/,
    (call) => {
      const [work, whole] = [argument(call, 0), argument(call, 1)];
      const results = (whole.items ?? [derived([whole])])
        .slice(0, 256)
        .map((item) => call.invoke(work, item));
      return whole.items ? list(results) : derived(results);
    },
  ],
  [/^boto(3|core)\..*\.get_credentials$/, () => from('secret', 'the AWS credentials')],
  [
    /^(unescape|decodeURI(Component)?|urllib\.parse\.unquote)$/,
    (call) =>
      /^(%\w\w){4}/.test(argument(call, 0).text)
        ? decode(literal(argument(call, 0).text.replaceAll('%', '')), 'hex')
        : undefined,
  ],
  [
    /^reversed$/,
    (call) =>
      isKnown(argument(call, 0))
        ? list([decode(argument(call, 0), 'reversed')])
        : argument(call, 0),
  ],
  [
    /^Object\.assign$/,
    (call) => {
      const [target = unknown(), ...sources] = call.positional;
      for (const source of sources) {
        for (const [name, field] of source.fields ?? [[UNKNOWN, source] as const]) {
          if (target.api === 'environment') call.machine.setVariable(name, field);
          else store(target, literal(name), field);
        }
      }
      return target;
    },
  ],
  [/^crypto\.createDecipher(iv)?$/, () => decode(unknown(), 'other')],
  [/^(base64\.(\w*b64decode|decodebytes)|binascii\.a2b_base64|atob)$/, decoder('base64')],
  [
    /^(bytes|bytearray)\.fromhex$|^binascii\.(unhexlify|a2b_hex)$|^base64\.b16decode$/,
    decoder('hex'),
  ],
  [
    /^base64\.\w+decode$|^(zlib|gzip|bz2|lzma)\.(decompress|(inflate|gunzip|brotliDecompress)\w*)$|^marshal\.loads$/,
    decoder('other'),
  ],
  [
    /^(Buffer\.from|codecs\.(de|en)code)$/,
    (call) => {
      const named = /base64|hex|rot.?13/.exec(argument(call, 1).text)?.[0];
      if (call.method === 'encode' && !named?.startsWith('rot')) return undefined;
      if (!named)
        return argument(call, 0).items
          ? characters(argument(call, 0).items ?? [])
          : argument(call, 0);
      return decode(argument(call, 0), named === 'base64' || named === 'hex' ? named : 'rot13');
    },
  ],
  [
    /^(chr|String\.fromCharCode|bytes|bytearray)$/,
    ({ positional, method }) => {
      const codes = positional.flatMap((value) => value.items ?? [value]);
      const [first] = positional;
      // Text or a count is merely converted. What else is made into bytes was spelt in numbers.
      const isConverted =
        !first || (!first.items && (first.text !== UNKNOWN || first.origins.length > 0));
      return method.startsWith('byte') && isConverted ? first : characters(codes);
    },
  ],
  [
    /^Promise$/,
    (call) => {
      const outcome = unknown();
      const settle: Value = {
        ...unknown(),
        call: ({ positional }) =>
          Object.assign(outcome, positional[0], {
            origins: derived([outcome, ...positional]).origins,
          }),
      };
      call.invoke(argument(call, 0), settle, unknown());
      return outcome;
    },
  ],
];
