import { asObject, groupBy } from '@mcpward/model';
import { both, otherThan, type Difference, type Pair, type Version } from './difference';
import { quote } from './phrases';
import { wordsOf } from './wording';

/** Nothing in it can hide, and no mark can turn its words into an order or a question. */
const plainTitle = /^[\p{L}\p{N}]+(?:[ _./-][\p{L}\p{N}]+)*$/u;
const fillers = new Set(['a', 'an', 'the', 'tool', 'api', 'mcp']);
/** With one of these, the same words in another order say something else. */
const relations = new Set('to from into with without by for as and or then if not no'.split(' '));

/** Whether a title says what the name says, no more and no less. It may leave out the `prefix`. */
export function restates(title: unknown, name: string, prefix?: string): boolean {
  if (typeof title !== 'string' || !plainTitle.test(title)) return false;
  const essence = (text: string): string[] => wordsOf(text).filter((word) => !fillers.has(word));
  const [said, named] = [essence(title), essence(name)];
  const isSame = (words: string[]): boolean =>
    said.join('') === words.join('') ||
    (!said.some((word) => relations.has(word)) &&
      said.toSorted().join() === words.toSorted().join());
  return isSame(named) || (named[0] === prefix && isSame(named.slice(1)));
}

/** The word that nearly all of the names start with, such as `browser`. */
export function prefixOf(names: readonly string[]): string | undefined {
  const groups = [...groupBy(names, (name) => wordsOf(name)[0])];
  return groups.find(([, { length }]) => length > 1 && length >= 0.8 * names.length)?.[0];
}

const titlePointers = ['/title', '/annotations/title'];

function titlesOf(definition: unknown): unknown[] {
  const { title, annotations } = asObject(definition);
  return [title, asObject(annotations).title];
}

/** Makes metadata of a change of title that gives a reader nothing new, and takes nothing away. */
export function excuseTitle(
  difference: Difference,
  definitions: Pair<unknown>,
  prefix: string | undefined,
): Difference {
  const place = titlePointers.indexOf(difference.pointer);
  const { name } = asObject(definitions.after);
  if (place < 0 || difference.class !== 'description_changed' || typeof name !== 'string')
    return difference;

  const titles = both(definitions, titlesOf);
  const whyIdle = (version: Version): string | undefined => {
    const title = titles[version][place];
    if (title === undefined) return '';
    if (restates(title, name, prefix)) return 'restates the name';
    // Of two equal new titles, the first is still reported as text.
    const isSecond = place > 0 && titles[version][0] === title;
    const isRepeat = isSecond || titles[otherThan(version)].includes(title);
    return typeof title === 'string' && isRepeat ? 'repeats the other title' : undefined;
  };
  const [was, is] = [whyIdle('before'), whyIdle('after')];
  if (was === undefined || is === undefined) return difference;
  const title = quote(String(difference.after ?? difference.before));
  const message = `${difference.message}: ${title} only ${is || was}`;
  return { ...difference, class: 'metadata_changed', message };
}
