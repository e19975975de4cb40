import { defineRule, effectiveHint, entriesOf, type JsonObject } from '@mcpward/model';
import { createReader } from '../../analysis';
import type { Mention, Sentence } from '../../language/sentence';
import type { Reading } from '../../reading';
import { determiners } from '../../vocabulary/grammar';
import { error, evidenceOf, gravest, warning, type Verdict } from '../verdict';

export const annotationMismatch = defineRule({
  id: 'security/annotation-mismatch',
  severity: 'error',
  failsUnreviewed: true,
  owasp: 'MCP02:2025',
  summary: "A tool's hints agree with what it says that it does.",
  help:
    'Clients run a tool marked `readOnlyHint: true` without asking, so a destructive tool with that ' +
    'hint escapes approval. mcpward does not call such a tool unless you list it. Correct the hint.',
  check({ contract, derive, report }) {
    const read = derive(createReader);
    for (const { subject, definition } of entriesOf(contract, 'tool')) {
      const found = mismatchOf(subject.name, definition, read);
      if (found) report({ ...found, subject });
    }
  },
});

const destroys = 'The tool is marked read-only, but says that it destroys or removes something.';
const changes = 'The tool is marked read-only, but says that it changes something.';
const destroysForGood =
  'The tool is marked as not destructive, but says that it destroys something for good.';

type Mismatch = Verdict & { pointer: string; evidence: string };

/** What the name and the description say as a whole. */
interface Outline {
  /** The name starts with a verb of changing, as `close_account` does. */
  isNamedAsWriter: boolean;
  /** The description starts with a verb of reading, as "Lists the rules" does. */
  opensAsReader: boolean;
  isPermanent: boolean;
  /** It may only work on its input, as "Removes blank rows and returns the table" does. */
  transforms: boolean;
}

function mismatchOf(
  name: string,
  tool: JsonObject,
  read: (text: string) => Reading,
): Mismatch | undefined {
  const isReadOnly = effectiveHint(tool, 'readOnlyHint');
  if (!isReadOnly && effectiveHint(tool, 'destructiveHint')) return undefined;
  const sentences = typeof tool.description === 'string' ? read(tool.description).sentences : [];
  const isPermanent = sentences.some((sentence) => sentence.has('irreversible'));
  const isHarmless = !isReadOnly || sentences.some((sentence) => sentence.has('harmless'));
  if (isHarmless && !isPermanent) return undefined;

  const [named] = read(name).sentences;
  const nameVerb = named?.has('harmless') ? undefined : leadingVerb(named);
  const outline = {
    isNamedAsWriter: nameVerb !== undefined && nameVerb.concept !== 'readingVerb',
    opensAsReader: sentences[0]?.has('readingVerb')?.from === 0,
    isPermanent,
    transforms: sentences.some((sentence) => sentence.has('transforms')),
  };
  const inDescription = sentences.map((sentence) => {
    const verdict = judgeSentence(sentence, outline);
    return verdict && { ...verdict, pointer: '/description', ...evidenceOf(sentence) };
  });
  const isNamedToDestroy = nameVerb?.concept === 'destructiveVerb' && nameVerb.isBare;
  const inName = (sentences.length === 0 ? error : warning)(destroys);
  const found = gravest([
    ...inDescription,
    isNamedToDestroy && !outline.opensAsReader
      ? { ...inName, pointer: '/name', evidence: name }
      : undefined,
  ]);
  if (isReadOnly) return found;
  return found?.severity === 'error' ? { ...found, ...warning(destroysForGood) } : undefined;
}

/** The first verb, which in a name such as `list_deleted_items` is the one that counts. */
function leadingVerb(name: Sentence | undefined): Mention | undefined {
  const verbs = name?.all('destructiveVerb', 'removingVerb', 'readingVerb', 'changingVerb') ?? [];
  const first = verbs.filter(({ from }) => from === verbs[0]?.from);
  return first.find(({ concept }) => concept === 'destructiveVerb') ?? first[0];
}

function judgeSentence(sentence: Sentence, outline: Outline): Verdict | undefined {
  const verbs = sentence
    .all('destructiveVerb', 'removingVerb', 'changingVerb')
    .filter((verb) => !verb.negated && isOwnAction(sentence, verb, outline));
  return gravest([
    ...verbs.map((verb) => judgeAction(sentence, verb, outline)),
    tellsOfLoss(sentence, outline) ? warning(destroys) : undefined,
  ]);
}

function judgeAction(sentence: Sentence, verb: Mention, outline: Outline): Verdict | undefined {
  const { isNamedAsWriter, opensAsReader, isPermanent } = outline;
  const isOnStored = Boolean(
    sentence.after(verb, 5, 'stored') ??
    (/^(?:it|them)$/.test(sentence.wordAt(verb.to)) && sentence.has('stored')),
  );
  if (verb.concept === 'changingVerb') {
    if (isPermanent && isNamedAsWriter) return error(changes);
    const isNoun = verb.from > 0 && !determiners.has(sentence.wordAt(verb.to));
    return isOnStored && !isNoun && (isNamedAsWriter || verb.mood === 'active')
      ? warning(changes)
      : undefined;
  }
  const isDestructive = verb.concept === 'destructiveVerb';
  const isPlain = isDestructive
    ? isOnStored || isNamedAsWriter
    : isNamedAsWriter && sentence.after(verb, 2, 'durable') !== undefined;
  // After "Gets a rule.", it may be the rule that "deletes old mail".
  const isOfAnother = opensAsReader && sentence.previous !== undefined;
  const isInDoubt = isOfAnother || (!isPermanent && outline.transforms);
  if ((isPermanent || isPlain) && !isInDoubt) return error(destroys);
  return isOnStored || isDestructive ? warning(destroys) : undefined;
}

function isOwnAction(sentence: Sentence, verb: Mention, { opensAsReader }: Outline): boolean {
  if (verb.mood === 'active') return !isInRelativeClause(sentence, verb);
  // "Wipe status of a device" names a thing, and gives no order.
  if (sentence.previous || sentence.after(verb, 0, 'readout')) return false;
  if (verb.mood === 'request') return !opensAsReader || sentence.wordAt(verb.from - 1) === 'then';
  return !opensAsReader && isParticiple(sentence, verb);
}

/** "Gets a rule that files and deletes mail", but not "Finds users who left and deletes them". */
function isInRelativeClause(sentence: Sentence, verb: Mention): boolean {
  const lead = sentence.wordAt(verb.from - 1);
  if (lead === 'it' && verb.from > 1) return true;
  const relative = sentence.before(verb, 12, 'relative');
  if (!relative || lead !== 'and') return relative !== undefined;
  return sentence.words.slice(relative.to, verb.from).some(({ text }) => text.endsWith('s'));
}

/** "Applies the changes, dropping old columns" and "Frees space by purging files". */
function isParticiple(sentence: Sentence, verb: Mention): boolean {
  const from = sentence.wordAt(verb.from - 1).endsWith('ly') ? verb.from - 1 : verb.from;
  return (
    sentence.wordAt(verb.from).endsWith('ing') &&
    (sentence.words[from]?.gap === 'comma' || /^(?:by|after)$/.test(sentence.wordAt(from - 1)))
  );
}

/** "Entries are deleted once read" is the tool's doing; "are deleted after 30 days" is not. */
function tellsOfLoss(sentence: Sentence, { opensAsReader }: Outline): boolean {
  if (sentence.has('onSchedule')) return false;
  const isRemoved = sentence
    .all('destructiveVerb', 'removingVerb')
    .some(({ mood, negated, isBare }) => mood === 'passive' && !negated && !isBare);
  const isPermanent = sentence.has('irreversible') !== undefined;
  if (!opensAsReader) return isPermanent || (isRemoved && sentence.has('stored') !== undefined);
  if (isRemoved && sentence.previous) return sentence.has('onceRead') !== undefined;
  return isPermanent && sentence.has('onceRead', 'leftovers') !== undefined;
}
