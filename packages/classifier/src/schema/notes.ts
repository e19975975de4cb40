import { canonicalProse, proseKeywords } from '@mcpward/canonicalize/internal';
import { isObject, stableJson, toPointer } from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';
import { isSchema, keywordRole } from '@mcpward/schema/internal';
import type { Pair } from '../difference';
import { isName } from '../wording';
import { isText } from './keywords';
import { isCertain, nodesOf, type Node, type Place } from './place';

/** A keyword that says something about a value, and does not constrain it. */
export interface Note {
  keyword: string;
  value: unknown;
  pointer: string;
  /** The same for two notes that say the same. */
  content: string;
  condition: string | undefined;
}

export function notesIn({ keywords, pointer, condition }: Node): Note[] {
  const notes: Note[] = [];
  for (const keyword of Object.keys(keywords)) {
    const value = noteIn(keyword, keywords[keyword]);
    const isProse = typeof value === 'string' && proseKeywords.includes(keyword);
    const said = isProse ? canonicalProse(value) : value;
    if (value === undefined || (isProse && said === '')) continue;
    const content = stableJson([keyword, said]);
    notes.push({ keyword, value, pointer: pointer + toPointer([keyword]), content, condition });
  }
  return notes;
}

function noteIn(keyword: string, value: unknown): unknown {
  if (isText(keyword) || keywordRole(keyword) === 'annotation') return value;
  if (keyword !== '$defs' && keyword !== 'definitions') return undefined;
  // No validator looks at a definition that is not a schema, but a model does.
  if (!isObject(value)) return value;
  const odd = Object.entries(value).filter(([, one]) => !isSchema(one));
  return odd.length > 0 ? Object.fromEntries(odd) : undefined;
}

const mediaType =
  /^(?:application|audio|font|image|message|model|multipart|text|video)\/(.+?)(?:; ?charset=[\w-]{1,12})?$/;
const encoding = /^(?:base(?:16|32|64|64url)|[78]bit|binary|quoted-printable|utf-?8)$/i;

/** `deprecated`, `contentMediaType` and their like, unless they are made to carry words. */
export function isFlagOrMediaType(keyword: string, values: Pair<unknown>): boolean {
  const isPlain = (value: unknown = false): boolean =>
    typeof value === 'boolean' ||
    (typeof value === 'string' &&
      (encoding.test(value) || isName(mediaType.exec(value)?.[1] ?? '')));
  return !isText(keyword) && isPlain(values.before) && isPlain(values.after);
}

/** The notes of a place. A default that a nearer one overrides says something else than that one. */
export function notesAt(place: Place): Note[] {
  const overridden = new Set(
    place.flatMap(({ nodes }) => {
      const stating = nodes.filter(
        (node) => isCertain(node) && node.keywords.default !== undefined,
      );
      const nearest = stating[0]?.keywords.default;
      return stating
        .filter(({ keywords }) => !sameJson(keywords.default, nearest))
        .map(({ pointer }) => `${pointer}/default`);
    }),
  );
  return nodesOf(place)
    .flatMap(notesIn)
    .map((note) =>
      overridden.has(note.pointer) ? { ...note, content: `overridden ${note.content}` } : note,
    );
}
