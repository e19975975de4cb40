import { decode } from '../decode';
import {
  derived,
  either,
  isKnown,
  isUrl,
  joined,
  list,
  literal,
  originOf,
  originsOf,
  unknown,
  UNKNOWN,
} from '../value';
import { argument, MAX_ITEMS, optionsOf, type Model, type Models } from './call';
import { openFile } from './files';
import { memberOf, memberToChange, store } from './members';

/** Methods that put their arguments into what they are called on. */
export const GATHERS =
  /^(append|extend|push|unshift|add|update|set|insert|write|attach|add_header|set_content)$/;

/** Calls the function among its arguments with those that follow it, as a thread or a timer does. */
const deferred: Model = ({ positional, named, invoke }) => {
  const at = positional.findIndex(({ call, api }) => call ?? api);
  const work = named.get('target') ?? positional[at];
  if (!work) return undefined;
  return invoke(work, ...(named.get('args')?.items ?? positional.slice(at + 1)));
};

const write: Model = ({ receiver, positional, named }) => {
  if (!receiver.sink) return undefined;
  const data = [
    ...positional,
    ...[...named].filter(([name]) => name !== 'headers').map(([, value]) => value),
  ];
  const content = data.filter(({ call, fields }, index) => !call && !(fields && index > 2));
  if (content.length > 0)
    receiver.sink(content.length === 1 && content[0] ? content[0] : joined(content));
  return receiver;
};

const gather: Model = ({ receiver, positional, named, method }) => {
  if (receiver.sink ?? positional[0]?.isOutput) return undefined;
  const added = [...positional, ...named.values()];
  if (
    /^(append|push)$/.test(method) &&
    receiver.text === UNKNOWN &&
    !receiver.fields &&
    receiver.api === undefined
  )
    receiver.items ??= [derived([receiver])];
  for (const [name, value] of method === 'update' ? optionsOf({ positional, named }) : [])
    store(receiver, literal(name), value);
  if (receiver.items && receiver.items.length < MAX_ITEMS)
    receiver.items.push(
      ...added.flatMap((value) => (method === 'extend' && value.items) || [value]),
    );
  if (receiver.fields)
    store(receiver, /header/i.test(method) ? literal('headers') : unknown(), derived(added));
  receiver.origins = originsOf([receiver, ...added]);
  return receiver;
};

const each: Model = (call) => {
  const { receiver, method, invoke } = call;
  const items = receiver.items ?? [derived([receiver], receiver.text)];
  const results = items.slice(0, MAX_ITEMS).map((item) => invoke(argument(call, 0), item));
  if (/^(filter|find|sort)$/.test(method)) return receiver;
  return receiver.items ? list(results) : derived(results);
};

/** Methods that are known by their name, whatever they are called on. */
export const methodModels: Models = [
  [
    /^(write|writelines|send|sendall|end|communicate|request|sendmail|send_message|storbinary|add)$/,
    write,
  ],
  [GATHERS, gather],
  [/^(Thread|Process|submit|register|to_thread|run_in_executor|apply_async)$/, deferred],
  [
    /^call$/,
    ({ receiver, positional, invoke }) =>
      (receiver.call ?? /^(eval|fetch|child_process\.\w+)$/.test(receiver.api ?? ''))
        ? invoke(receiver, ...positional.slice(1))
        : undefined,
  ],
  [/^(decrypt\w*|decompress)$/, (call) => decode(argument(call, 0), 'other')],
  [
    /^add_argument$/,
    ({ receiver, positional, named }) => {
      const fallback = named.get('default');
      const name = positional.at(-1)?.text.replace(/^-+/, '').replaceAll('-', '_') ?? '';
      if (fallback && isUrl(fallback)) store(receiver, literal(name), fallback);
      return unknown();
    },
  ],
  [/^parse_args$/, ({ receiver }) => ({ ...unknown(), fields: receiver.fields })],
  [/^translate$/, ({ receiver }) => (isKnown(receiver) ? decode(receiver, 'other') : undefined)],
  [
    /^extract(all|AllTo)?$/,
    ({ machine, receiver, positional, named }) => {
      if (originOf(receiver, 'download'))
        machine.write(positional[0] ?? named.get('path') ?? literal('.'), derived([receiver]));
      return undefined;
    },
  ],
  [
    /^(_compile|runsource|runcode)$/,
    (call) => {
      call.machine.evaluate(argument(call, 0), call.language);
      return unknown();
    },
  ],
  [
    /^unlink(Sync)?$/,
    ({ machine, receiver, positional }) => {
      machine.remove(positional[0] ?? receiver, false);
      return unknown();
    },
  ],
  [
    /^setdefault$/,
    (call) => {
      store(call.receiver, argument(call, 0), argument(call, 1));
      return memberToChange(call.receiver, argument(call, 0), call.machine);
    },
  ],
  [
    /^pipe(To)?$/,
    (call) => {
      argument(call, 0).sink?.(derived([call.receiver]));
      return argument(call, 0);
    },
  ],
  [
    /^(map|flatMap|forEach|filter|find|some|every)$/,
    (call) => ((argument(call, 0).call ?? argument(call, 0).api) ? each(call) : undefined),
  ],
  [/^then$/, (call) => call.invoke(argument(call, 0), call.receiver)],
  [
    /^(get|pop)$/,
    (call) => {
      const found = memberOf(call.receiver, argument(call, 0), call.machine);
      return call.positional[1] ? either(found, call.positional[1]) : found;
    },
  ],

  [/^(read_text|read_bytes)$/, ({ machine, receiver }) => machine.read(receiver)],
  [
    /^(write_text|write_bytes)$/,
    (call) => {
      call.machine.write(call.receiver, argument(call, 0));
      return unknown();
    },
  ],
  [
    /^open$/,
    (call) =>
      call.receiver.api === undefined
        ? openFile(call.receiver, argument(call, 0, 'mode').text, call.machine)
        : undefined,
  ],
  [
    /^(joinpath|r?glob|iterdir)$/,
    ({ receiver, positional }) =>
      joined([receiver, ...(positional.length > 0 ? positional : [literal('*')])], '/'),
  ],
  [/^(exists|is_file|is_dir|stat|hexdigest|digest)$/, () => unknown()],

  [
    /^(toString|decode|encode)$/,
    ({ receiver, positional }) =>
      /base64|hex/.test(positional[0]?.text ?? '') ? derived([receiver]) : receiver,
  ],
  [
    /^(read|text|strip|[lr]strip|trim\w*|expanduser|resolve|absolute|as_posix|catch|finally|bind|copy)$/,
    ({ receiver }) =>
      receiver.api === undefined || receiver.api === 'environment' ? { ...receiver } : undefined,
  ],
  [
    /^replace(All)?$/,
    (call) => {
      const { receiver } = call;
      const [old, fresh] = [argument(call, 0), argument(call, 1)];
      const applies = isKnown(old) && old.text !== '' && fresh.text.length < 1000;
      return derived(
        [receiver, fresh],
        applies ? receiver.text.split(old.text, 1000).join(fresh.text) : receiver.text,
      );
    },
  ],
  [
    /^format$/,
    ({ receiver, positional, named }) => {
      const left = [...positional];
      const filled = receiver.text.replace(/\{(\w*)\}|%[sdr]/g, (_hole, key?: string) =>
        ((named.get(key ?? '') ?? left.shift())?.text ?? UNKNOWN).slice(0, 4000),
      );
      return derived([receiver, ...positional, ...named.values()], filled);
    },
  ],
  [
    /^split$/,
    (call) => {
      const { receiver, positional, language } = call;
      const separator = positional[0]?.text ?? (language === 'python' ? ' ' : UNKNOWN);
      const pieces = isKnown(receiver) ? receiver.text.split(separator, MAX_ITEMS + 1) : [];
      return pieces.length > 0 && pieces.length <= MAX_ITEMS
        ? list(pieces.map((piece) => derived([receiver], piece)))
        : undefined;
    },
  ],
  [
    /^reverse$/,
    ({ receiver }) => {
      if (!receiver.items) return isKnown(receiver) ? decode(receiver, 'reversed') : receiver;
      const spells =
        receiver.items.length > 1 && receiver.items.every(({ text }) => text.length === 1);
      return spells
        ? list([decode(joined(receiver.items), 'reversed')])
        : list([...receiver.items].reverse());
    },
  ],
  [
    /^join$/,
    (call) => {
      const [parts, separator] =
        call.language === 'python'
          ? [argument(call, 0), call.receiver]
          : [call.receiver, call.positional[0] ?? literal(',')];
      return parts.items ? joined(parts.items, separator.text) : undefined;
    },
  ],
];
