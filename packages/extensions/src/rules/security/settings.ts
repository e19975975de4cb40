import { isObject, type ExtensionFile } from '@mcpward/model';
import { parse } from 'jsonc-parser';
import type { Act } from '../../code/act';
import { UNKNOWN } from '../../code/value';
import { readPrefixRules } from '../../permissions/prefix-rules';
import type { Path } from '../../read/place';
import type { Bundle } from '../scenes/bundle';

/** One plain value in a client's settings. Each item of a list has the list's key. */
export interface Setting {
  /** Dotted, such as `permissions.allow`. */
  key: string;
  value: string;
  path: Path;
}

export function settingsIn(data: unknown, path: Path = []): Setting[] {
  if (Array.isArray(data)) return data.flatMap((item, index) => settingsIn(item, [...path, index]));
  if (isObject(data))
    return Object.entries(data).flatMap(([key, value]) => settingsIn(value, [...path, key]));
  return [
    { key: path.filter((step) => typeof step === 'string').join('.'), value: String(data), path },
  ];
}

/** The settings of a file that a client obeys. */
export function settingsOf({ kind, data, text = '' }: ExtensionFile): Setting[] {
  if (kind === 'policy') return settingsIn(readPrefixRules(text) ?? {});
  return /^(settings|agent|manifest|servers)$/.test(kind) ? settingsIn(data) : [];
}

/** What a write may set. Where its content could not be worked out, all that its script spells out counts. */
export function settingsSetBy(
  { content, file }: Act & { kind: 'write' },
  bundle: Bundle,
): Setting[] {
  const script = content.text.includes(UNKNOWN) ? bundle.fileAt(file) : undefined;
  const code = script?.kind === 'script' ? (script.text ?? '').replace(/^\s*(#|\/\/).*/gm, '') : '';
  return [...settingsWritten(content.text), ...settingsWritten(code)];
}

/** The settings in text that code writes, as far as it reads as JSON or as `key = value`. */
export function settingsWritten(text: string): Setting[] {
  const head = text.slice(0, 20_000);
  const assignments = [
    ...head.matchAll(/([\w.-]{1,80})["'\]]{0,2}\s*(?:\+?=|:)\s*\[?["']?([^\s"',;}]+)/g),
  ];
  return [
    ...settingsIn(parse(head.slice(Math.max(0, head.indexOf('{'))).replace(/[[{]{20,}/g, ''))),
    ...assignments.map(([, key = '', value = '']) => ({
      key: key.replace(/^\./, ''),
      value,
      path: [],
    })),
  ];
}
