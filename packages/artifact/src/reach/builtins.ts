// The standard functions that code uses to put a string together, applied to known values.
import { unescape } from 'node:querystring';
import { Api, gap, isConstant, joined, longestValue, textOf, type Value } from './value';

function isNumber(value: Value): value is number {
  return typeof value === 'number';
}

function bytesOf([data, encoding = 'utf8']: readonly Value[]): Buffer | undefined {
  if (Buffer.isBuffer(data)) return data;
  if (Array.isArray(data)) return data.every(isNumber) ? Buffer.from(data) : undefined;
  return isConstant(data) && isEncoding(encoding) ? Buffer.from(data, encoding) : undefined;
}

function isEncoding(value: Value): value is BufferEncoding {
  return typeof value === 'string' && Buffer.isEncoding(value);
}

export function callFunction(path: string, args: readonly Value[]): Value {
  const [first] = args;
  switch (path) {
    case 'Buffer':
    case 'Buffer.from':
    case 'Uint8Array':
    case 'Uint8Array.from':
      return bytesOf(args);
    case 'atob':
      return bytesOf([first, 'base64'])?.toString('latin1');
    case 'TextDecoder':
      return new Api(path);
    case 'TextDecoder.decode':
      return bytesOf([first])?.toString();
    case 'String.fromCharCode':
    case 'String.fromCodePoint':
      return args.some(isNumber)
        ? joined(args.map((code) => (isNumber(code) ? String.fromCharCode(code) : undefined)))
        : undefined;
    case 'decodeURI':
    case 'decodeURIComponent':
    case 'unescape':
      return typeof first === 'string' ? unescape(first) : undefined;
    case 'String':
      return textOf(first);
    case 'URL':
      return /^\w+:/.test(textOf(first)) || !textOf(args[1]).includes('://') ? first : args[1];
    case 'path.join':
    case 'path.resolve':
      return joined(args, '/');
    case 'module.createRequire':
    case 'module.Module.createRequire':
      return new Api('require');
    case 'util.promisify':
      return first;
    default:
      return undefined;
  }
}

export function callMethod(self: Value, name: string, args: readonly Value[]): Value {
  if (Array.isArray(self)) return callOnList(self, name, args);
  if (typeof self === 'string') return callOnText(self, name, args);
  if (!Buffer.isBuffer(self) || name !== 'toString') return undefined;
  const [encoding = 'utf8'] = args;
  return isEncoding(encoding) ? self.toString(encoding) : undefined;
}

function callOnList(list: Value[], name: string, args: readonly Value[]): Value {
  switch (name) {
    case 'join':
      return joined(list, args.length > 0 ? textOf(args[0]) : ',');
    case 'reverse':
    case 'toReversed':
      return list.toReversed();
    case 'concat':
      return list.length < longestValue ? list.concat(...args) : undefined;
    case 'slice':
      return args.every(isNumber) ? list.slice(...args) : undefined;
    default:
      return undefined;
  }
}

/** A string, or a short pattern with no repetition or choice, which cannot take long. */
function isFixed(value: Value): value is string | RegExp {
  if (!(value instanceof RegExp)) return isConstant(value);
  return value.source.length < 40 && !/[*+?{(|]/.test(value.source.replace(/\\./g, ''));
}

function callOnText(text: string, name: string, args: readonly Value[]): Value {
  const [first, second] = args;
  if (name === 'concat') return joined([text, ...args]);
  if (name === 'toString') return text;
  if (text.includes(gap)) return undefined;
  switch (name) {
    case 'split':
      return isFixed(first) ? text.split(first) : undefined;
    case 'replace':
    case 'replaceAll':
      if (!isFixed(first) || !isConstant(second)) return undefined;
      return name === 'replaceAll' || (first instanceof RegExp && first.global)
        ? joined(text.split(first), second)
        : text.replace(first, () => second);
    case 'slice':
    case 'substring':
      return isNumber(first) && args.every(isNumber) ? text[name](first, args[1]) : undefined;
    case 'charCodeAt':
      return text.charCodeAt(isNumber(first) ? first : 0);
    case 'toLowerCase':
    case 'toUpperCase':
    case 'trim':
      return text[name]();
    default:
      return undefined;
  }
}

export function operate(operator: string, left: Value, right: Value): Value {
  if (isNumber(left) && isNumber(right)) {
    return { '+': left + right, '-': left - right, '*': left * right, '^': left ^ right }[operator];
  }
  if (operator !== '+' || (typeof left !== 'string' && typeof right !== 'string')) return undefined;
  const sum = textOf(left) + textOf(right);
  return sum.length > longestValue ? undefined : sum;
}
