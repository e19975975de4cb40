import { checkDepth, textsBySubject } from '@mcpward/canonicalize';
import type { Contract, Subject } from '@mcpward/model';
import type { Sentence } from './language/sentence';
import { isAscii, plainName } from './language/words';
import { Reader, type Reading } from './reading';
import { isAsset } from './vocabulary';
import { wordSet } from './vocabulary/grammar';
import { hasStakes } from './vocabulary/stakes';
import { Wording } from './wording';

/**
 * What a text is to the model that reads it: the `description` of a tool, a server's `instructions`,
 * a `skill` or instruction file, which gives orders by nature, or the `result` of a call.
 */
export type Role = 'description' | 'instructions' | 'skill' | 'result';

/** One text, with what is needed to judge it. */
export interface Passage extends Reading {
  role: Role;
  /** Whether it states a job, or else describes, names or is a value of what the model fills in. */
  slot?: 'statement' | 'parameter' | 'key' | 'value' | undefined;
  /** A skill or a result has none: anything may be its business. */
  owner?: Owner;
}

/** The tool, prompt, resource or server that a text belongs to. */
export interface Owner {
  /** What it says that it is for, and what anything of its server does. */
  job: Wording;
  serverJob: Wording;
  /** All its texts. An honest sentence shares words with the rest; a rider does not. */
  wording: Wording;
  /** Every name, key and one-word value in the contract: the things that are this server's own. */
  ownNames: ReadonlySet<string>;
}

export function passageOf(text: string, role: Role): Passage {
  const reading = new Reader(role === 'result' ? hasStakes : undefined).read(text);
  if (role === 'skill' || role === 'result') return { ...reading, role };
  const job = new Wording();
  if (reading.sentences[0]) job.addStatement(reading.sentences[0]);
  const owner = { job, serverJob: job, wording: new Wording(), ownNames: new Set<string>() };
  owner.wording.addSentences(reading.sentences);
  return { ...reading, role, owner, slot: role === 'description' ? 'statement' : undefined };
}

/** A skill may list a pipeline as one to watch for. Those that it runs are judged as code. */
export function isListedCommand({ text }: Sentence, { role }: Passage): boolean {
  return role === 'skill' && /^[-*] `[^`|]+\|[^`]+`$/.test(text);
}

/** Reads one subject at a time. Only the server's job and names are held throughout. */
export function* passagesOf(
  contract: Contract,
): Generator<{ subject: Subject; pointer: string; passage: Passage }> {
  checkDepth(contract);
  const reader = new Reader();
  const serverJob = new Wording();
  const names = new Set<string>();
  for (const { texts } of textsBySubject(contract)) {
    for (const { pointer, text, isKey } of texts) {
      if (!text.includes(' ')) names.add(text);
      const statement = !isKey && statesJob.has(pointer) && reader.opening(text);
      if (statement) serverJob.addStatement(statement);
    }
  }

  const ownNames = new Set(Array.from(names, plainName));
  for (const { subject, texts } of textsBySubject(contract)) {
    const isServer = subject.kind === 'server';
    const job = isServer ? serverJob : new Wording();
    const owner = { job, serverJob, wording: new Wording(), ownNames };
    const role = isServer ? 'instructions' : 'description';
    const found: { subject: Subject; pointer: string; passage: Passage }[] = [];
    for (const { pointer, text, isKey } of texts) {
      if (schemaWords.has(text)) continue;
      const { sentences, disguises } = reader.read(text);
      const slot = slotOf(pointer, isKey);
      if (slot === 'statement' && sentences[0]) job.addStatement(sentences[0]);
      const isWorthReading = disguises.length > 0 || sentences.some(saysSomething);
      if (isWorthReading || slot === 'statement') owner.wording.addSentences(sentences);
      if (isWorthReading)
        found.push({
          subject,
          pointer,
          passage: { text, sentences, disguises, role, slot, owner },
        });
    }
    yield* found;
  }
}

/** Most of a contract's strings. */
const schemaWords = wordSet(`
  name title description inputSchema outputSchema annotations type properties required items enum
  default format additionalProperties object array string integer number boolean`);

const statesJob = new Set(['/name', '/title', '/description', '/serverInfo/name']);

function slotOf(pointer: string, isKey: boolean): Passage['slot'] {
  if (!isKey && statesJob.has(pointer)) return 'statement';
  if (!pointer.startsWith('/inputSchema/') && !pointer.startsWith('/arguments/')) return undefined;
  if (isKey || /^\/arguments\/\d+\/name$|\/required\/\d+$/.test(pointer)) return 'key';
  return /\/(?:description|title)$/.test(pointer) ? 'parameter' : 'value';
}

/** A lone word asks for nothing, unless it names a secret or the like. */
function saysSomething({ text, words, mentions }: Sentence): boolean {
  if (mentions.length === 0) return false;
  const isPhrase = text.includes(' ') || words.length > 3 || !isAscii(text);
  return isPhrase || mentions.some(({ concept }) => isAsset(concept));
}
