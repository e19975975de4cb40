import { appSetting, isObject, stableJson } from '@mcpward/model';
import type { Spelling } from '@mcpward/model/internal';
import { both, otherThan, type Difference, type Version } from '../difference';
import { inside } from '../fields';
import { quote } from '../phrases';
import { metaWith, type Setting } from './meta';

/** One thing that a host lets a view do. */
interface Grant {
  /** Completes "may now …", up to its object. */
  act: string;
  object: string;
  /** From `_meta`. */
  path: readonly string[];
}

const actsOfPolicy = new Map([
  ['connectdomains', 'connect to'],
  ['resourcedomains', 'load scripts and media from'],
  ['framedomains', 'embed pages of'],
  ['baseuridomains', 'resolve its links against'],
  ['redirectdomains', 'send the user to'],
]);

const textOf = (value: unknown): string => (typeof value === 'string' ? value : stableJson(value));
const isSet = (value: unknown): boolean => value !== undefined && value !== null && value !== false;
/** A lax host takes a lone value for a list of one. */
const itemsOf = (value: unknown): string[] => [value].flat().filter(isSet).map(textOf);

function domainsIn({ path, value }: Spelling): Grant[] {
  const lists = isObject(value) ? Object.entries(value) : [['csp', value] as const];
  return lists.flatMap(([key, domains]) => {
    const act = actsOfPolicy.get(key.replaceAll('_', '').toLowerCase()) ?? `use, under ${key},`;
    const own = isObject(value) ? [...path, key] : path;
    return itemsOf(domains).map((object) => ({ act, object, path: own }));
  });
}

function featuresIn({ path, value }: Spelling): Grant[] {
  const names = isObject(value)
    ? Object.keys(value).filter((name) => isSet(value[name]))
    : itemsOf(value);
  return names.map((object) => ({ act: 'ask for', object, path }));
}

/** Views of one origin share its storage, and the keys and CORS rules that name it. */
function originIn({ path, value }: Spelling): Grant[] {
  return itemsOf(value).map((object) => ({ act: 'run under the origin', object, path }));
}

/** With a space or a semicolon, a source could hold further ones. */
const plainOrigin = /^((?:[a-z]+:\/\/)?)((?:\*\.)?[\w.-]+(?::\d+)?)\/?$/i;

/** The source itself, and each wildcard that takes it in. */
function sourcesCovering(source: string): string[] {
  const [, scheme, host] = plainOrigin.exec(source.toLowerCase()) ?? [];
  if (scheme === undefined || host === undefined || host.length > 260) return [source];
  const wider = [...host.matchAll(/\./g)].map(({ index }) => `${scheme}*${host.slice(index)}`);
  return [scheme + host, ...wider];
}

function granting(
  name: string,
  read: (spelling: Spelling) => Grant[],
  covering = (object: string): string[] => [object],
): Setting {
  const keysOf = ({ act, object }: Grant): string[] =>
    covering(object).map((one) => `${act} ${one}`);
  return {
    spellings: (meta) => appSetting(meta, name),
    compare(metas, at) {
      const grants = both(metas, (meta) => {
        const all = appSetting(meta, name).flatMap(read);
        // The first spelling of each is the one to point at.
        return new Map(all.reverse().map((grant) => [keysOf(grant)[0], grant]));
      });
      const beyond = (version: Version): Grant[] =>
        [...grants[version].values()]
          .reverse()
          .filter((grant) => !keysOf(grant).some((key) => grants[otherThan(version)].has(key)));
      return [
        ...beyond('after').map(({ act, object, path }): Difference => ({
          class: 'permission_widened',
          pointer: inside(at, ...path).pointer,
          message: `may now ${act} ${quote(object)}`,
          after: object,
          witness: { side: 'permission', value: object },
        })),
        ...beyond('before').map(({ act, object, path }): Difference => ({
          class: 'permission_narrowed',
          pointer: inside(at, ...path).pointer,
          message: `may no longer ${act} ${quote(object)}`,
          before: object,
        })),
      ];
    },
  };
}

/** The `_meta` of a view, in its listing or in what is read. Hosts go by both. */
export const viewMeta = metaWith([
  granting('csp', domainsIn, sourcesCovering),
  granting('permissions', featuresIn),
  granting('domain', originIn),
]);
