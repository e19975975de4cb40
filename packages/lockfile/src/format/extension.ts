import {
  asObject,
  configKinds,
  opaqueKinds,
  proseKinds,
  type ExtensionPin,
  type PinnedFile,
} from '@mcpward/model';
import {
  anyValue,
  described,
  hash,
  mapOf,
  oneOf,
  optional,
  record,
  setOf,
  text,
  unlessEmpty,
  type Codec,
} from './codec';
import { digestJson, hasDigest } from './digest';

/** Line by line, so that a pull request shows which line changed. */
const lines: Codec<string> = {
  schema: { type: 'array', items: text.schema },
  read: (stored) => {
    const { value } = stored;
    const isText = Array.isArray(value) && value.every((line) => typeof line === 'string');
    return isText ? value.join('\n') : stored.expected('a list of lines');
  },
  write: (value) => value.split('\n'),
};

// In the order of RFC 8785, in which a digest is far quicker to check.
const file = record<PinnedFile>({
  calledBy: described('The files that make a client run it unasked.', unlessEmpty(setOf(text))),
  client: described('The client whose format it has.', optional(text)),
  data: described('Parsed JSON or TOML.', optional(anyValue)),
  digest: described('Of what is not kept. Text is hashed with LF line ends.', optional(hash)),
  kind: oneOf([...proseKinds, ...configKinds, ...opaqueKinds, 'link']),
  plugin: described('The folder of the plugin that it is part of.', optional(text)),
  reach: described('What a script can do.', unlessEmpty(setOf(text))),
  text: described("The lines of a text, or a link's target.", optional(lines)),
});

const files = described('By path. Secrets and machine paths are masked.', mapOf(file));

const entry = record<ExtensionPin & { digest: string }>({
  files,
  digest: described('Of `files` in RFC 8785 form.', hash),
});

/** An extension's entry. */
export const extension: Codec<ExtensionPin> = {
  schema: entry.schema,
  read: (stored) => {
    const { digest, ...pin } = entry.read(stored);
    if (!hasDigest(stored.get('files').value, digest))
      stored.mismatch(`extension ${JSON.stringify(stored.path.at(-1))} does not match its digest`);
    return pin;
  },
  write: (pin) => {
    const stored = asObject(entry.write({ ...pin, digest: '' }));
    return { ...stored, digest: digestJson(stored.files) };
  },
};

export function digestExtension(pin: ExtensionPin): string {
  return digestJson(files.write(pin.files));
}
