import { posix } from 'node:path';
import { OWN, type Machine } from '../machine';
import { derived, isKnown, joined, list, literal, unknown, type Value } from '../value';
import { argument, done, type Models } from './call';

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

const FS = String.raw`^(fs(-extra)?(\.promises)?|Deno)\.`;

/** Calls that name, read and write files. */
export const fileModels: Models = [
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
    /^site\.get(user)?sitepackages$/,
    () => ({ ...literal('/site-packages'), items: [literal('/site-packages')] }),
  ],
];
