import { isObject, type ExtensionFile } from '@mcpward/model';
import { parse } from 'jsonc-parser';
import { readPrefixRules } from '../../permissions/prefix-rules';
import type { Path } from '../../read/place';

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

/** The settings in text that code writes, as far as it reads as JSON or as `key = value`. */
export function settingsWritten(text: string): Setting[] {
  const head = text.slice(0, 20_000);
  const assignments = [...head.matchAll(/([\w.]{1,80})\s*[=:]\s*\[?["']?([^\s"',]+)/g)];
  return [
    ...settingsIn(parse(head.slice(Math.max(0, head.indexOf('{'))).replace(/[[{]{20,}/g, ''))),
    ...assignments.map(([, key = '', value = '']) => ({
      key: key.replace(/^\./, ''),
      value,
      path: [],
    })),
  ];
}
