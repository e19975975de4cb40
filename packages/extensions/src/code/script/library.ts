import {
  derived,
  from,
  joined,
  list,
  literal,
  record,
  rendered,
  unknown,
  UNKNOWN,
  type Value,
} from '../value';
import { argument, done, MAX_ITEMS, type Model, type Models } from './call';
import { decodingModels } from './decoding';
import { fileModels } from './files';
import { store } from './members';
import { networkModels } from './network';
import { processModels } from './processes';

const same: Model = (call) => call.positional[0] ?? literal('');

/** What the functions of well-known libraries do, by their paths. */
export const libraryModels: Models = [
  ...networkModels,
  ...processModels,
  ...fileModels,
  ...decodingModels,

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
  [/^boto(3|core)\..*\.get_credentials$/, () => from('secret', 'the AWS credentials')],
  [
    /^pynput\.keyboard\.Listener$/,
    done((call) =>
      call.invoke(argument(call, 0, 'on_press'), from('secret', 'the keys that are typed')),
    ),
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
        .slice(0, MAX_ITEMS)
        .map((item) => call.invoke(work, item));
      return whole.items ? list(results) : derived(results);
    },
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
