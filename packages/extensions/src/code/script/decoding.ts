import { characters, decode, type Encoding } from '../decode';
import { isKnown, list, literal, unknown, UNKNOWN } from '../value';
import { argument, type Model, type Models } from './call';

const decoder =
  (encoding: Encoding): Model =>
  (call) =>
    decode(argument(call, 0), encoding);

/** Calls that turn what a reader cannot read into text. */
export const decodingModels: Models = [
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
];
