import { newStrings, rewrite, type Text } from '@mcpward/canonicalize/internal';
import { groupBy, parsePointer } from '@mcpward/model';
import { keywordRole } from '@mcpward/schema/internal';
import { both, type Difference, type Pair } from '../difference';
import { pathTo } from '../pointers';
import { isVocabulary } from '../vocabulary';
import { isName, isSentence } from '../wording';
import type { Aligned } from './align';
import { definitionsIn } from './definitions';
import { nodesInForce, type InForce } from './in-force';
import { locate } from './locate';
import { referenceKeywords, Outline } from './outline';
import { jsonTypes, nodeAt, typesOf } from './place';
import { Prover } from './prover';
import type { Role } from './roles';
import { loneProperties } from './text-changes';

/** The keywords whose own strings a validator compares with a value. */
const comparing = [
  'enum',
  'const',
  'pattern',
  'required',
  'properties',
  'patternProperties',
  'dependencies',
  'dependentRequired',
  'dependentSchemas',
];

/** Past this, a sentence counts as enforced, as a new value of an enum would be. */
const mostProofs = 20;

/**
 * The new strings that no validator enforces and that no other change accounts for. Wherever such a
 * string stands, its only reader is a model.
 */
export function unenforcedText(
  differences: readonly Difference[],
  aligned: readonly Aligned[],
  { outlines, pinned, role }: { outlines: Pair<Outline>; pinned: unknown; role: Role },
): Difference[] {
  const after = outlines.after.root.schema;
  const reported = new Set(differences.filter(isAboutNote).map(({ pointer }) => pointer));
  const fresh = newStrings(pinned, after)
    .map(({ pointer, text, isKey }) => ({ pointer: role.pointer + pointer, text, isKey }))
    .filter((text) => !isVocabulary(text) && !isWithin(reported, text));
  if (fresh.length === 0) return [];

  const rootTypes = typesOf(role.implied.map((schema) => nodeAt({ schema, pointer: '' })));
  const inForce = nodesInForce(outlines.after, rootTypes);
  const changesValues = differences.some(
    (one) => one.class !== 'metadata_changed' && !isAboutNote(one),
  );
  const newProperties = (changesValues ? aligned : [])
    .flatMap((at) => loneProperties(at, outlines).after)
    .filter(({ pointer }) => inForce.get(pathTo(pointer).at(-3) ?? '')?.applies('properties'));
  const arriving = new Set(outlines.after.reach(newProperties).map(({ pointer }) => pointer));
  const unexplained = fresh.filter((text) => !isWithin(arriving, text));
  if (unexplained.length === 0) return [];
  const isPlumbing = plumbingIn(outlines);

  let proofsLeft = mostProofs;
  const isIdle = ({ pointer, text }: Text): boolean => {
    if (!isSentence(text) || proofsLeft-- <= 0) return false;
    const stripped = without(after, parsePointer(pointer.slice(role.pointer.length)));
    const pair = { ...outlines, before: new Outline({ schema: stripped, pointer: role.pointer }) };
    const places = locate(pair, role).aligned;
    return new Prover({ before: stripped, after }, role, places).haveSameMeaning();
  };
  // A malformed keyword leaves the change undecided, which says more.
  const doubted = new Set(
    differences.filter(({ undecided }) => undecided).map(({ pointer }) => pointer),
  );
  const isDoubted = (text: Text): boolean =>
    isWithin(doubted, text) && keywordRole(parsePointer(text.pointer).at(-1) ?? '') === 'assertion';
  const unenforced = unexplained.filter(
    (text) => !isPlumbing(text) && !isDoubted(text) && (!isCompared(text, inForce) || isIdle(text)),
  );

  // A plain key is named in the message of the words below it.
  const wordy = unenforced.filter(({ text }) => !isName(text)).map(({ pointer }) => pointer);
  const named = new Set([...reported, ...wordy].flatMap(pathTo));
  return describe(
    unenforced.filter(({ pointer, text, isKey }) => !(isKey && isName(text) && named.has(pointer))),
    role,
  );
}

/** An unused definition can bring dozens of names. They are one change, so that a sentence stands out. */
function describe(texts: readonly Text[], role: Role): Difference[] {
  const groups = groupBy(texts, ({ pointer, text }) => (isName(text) ? '' : pointer));
  return [...groups.values()].map((group) => {
    const [first] = group;
    const pointer =
      pathTo(first.pointer).findLast((above) =>
        group.every((text) => isWithin(new Set([above]), text)),
      ) ?? role.pointer;
    const path = parsePointer(pointer).slice(
      1,
      first.isKey && first.pointer === pointer ? -1 : undefined,
    );
    const place = [role.title, path.join('.')].join(' ').trim();
    return {
      class: 'description_changed',
      pointer,
      message: `${place} has new text that no validator enforces`,
      after: [...new Set(group.map(({ text }) => text))].join(', '),
    };
  });
}

function isAboutNote({ class: driftClass, pointer }: Difference): boolean {
  if (driftClass !== 'metadata_changed') return driftClass === 'description_changed';
  return (
    /\/(title|contentMediaType|contentEncoding)$/.test(pointer) &&
    !/\/properties\/\w+$/.test(pointer)
  );
}

function isWithin(pointers: ReadonlySet<string>, { pointer }: Text): boolean {
  return pathTo(pointer).some((above) => pointers.has(above));
}

/** Whether a validator comes to a string, and compares a value with it. */
function isCompared({ pointer, isKey }: Text, inForce: ReadonlyMap<string, InForce>): boolean {
  const holder =
    pathTo(pointer)
      .slice(0, -1)
      .findLast((above) => inForce.has(above)) ?? '';
  const [keyword = '', ...rest] = parsePointer(pointer.slice(holder.length));
  const { applies, types = jsonTypes } = inForce.get(holder) ?? {};
  if (!applies?.(keyword)) return false;
  // One that dangles is judged as a change to the values.
  if (referenceKeywords.includes(keyword)) return !isKey && rest.length === 0;
  if (keyword === 'enum' && rest.length === 1) return types.includes('string');
  const isMap = keywordRole(keyword) === 'schema-map';
  const isOwn =
    !isMap || (isKey ? rest.length === 1 : keyword === 'dependencies' && rest.length === 2);
  return comparing.includes(keyword) && isOwn;
}

/** Tells the names that only tie a schema together: references, and what they call their targets. */
function plumbingIn(outlines: Pair<Outline>): (text: Text) => boolean {
  const definitions = both(outlines, definitionsIn);
  const mayBeRenamed = [...definitions.before.keys()].some((one) => !definitions.after.has(one));
  const references = new Set<string>();
  const names = new Set(
    [...definitions.after]
      .filter(([, { isUsed }]) => isUsed || mayBeRenamed)
      .map(([pointer]) => pointer),
  );
  for (const node of outlines.after.nodes) {
    for (const keyword of referenceKeywords) {
      const target = outlines.after.targetOf(node, keyword);
      if (!target) continue;
      const [address, fragment = ''] = String(node.keywords[keyword]).split('#');
      (address ? names : references).add(`${node.pointer}/${keyword}`);
      if (!address && /^(\/|$)/.test(fragment)) continue;
      for (const label of ['$id', '$anchor', '$dynamicAnchor'])
        names.add(`${target.pointer}/${label}`);
      if (address) names.add(`${outlines.after.root.pointer}/$id`);
    }
  }
  return ({ pointer, text }) => references.has(pointer) || (names.has(pointer) && isName(text));
}

/** A schema without one member or item. Without its `const`, a subschema allows no value. */
function without(value: unknown, [step, ...rest]: readonly string[]): unknown {
  if (step === 'const' && rest.length === 0) return false;
  const edit = (member: unknown, key: string): unknown => {
    if (key !== step) return member;
    return rest.length > 0 ? without(member, rest) : undefined;
  };
  if (!Array.isArray(value)) return rewrite(value, edit);
  return value.map((item, index) => edit(item, String(index))).filter((item) => item !== undefined);
}
