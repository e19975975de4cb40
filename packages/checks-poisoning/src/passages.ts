import { checkDepth, textsBySubject } from '@mcpward/canonicalize';
import type { Contract, Subject } from '@mcpward/model';
import type { Sentence } from './language/sentence';
import { isAscii, plainName } from './language/words';
import { Reader, type Reading } from './reading';
import { isAsset } from './vocabulary';
import { stakeWords } from './vocabulary/stakes';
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

/** Results are long and come on every call, so only sentences with something at stake are parsed. */
const stakes = new RegExp(
  String.raw`\b(?:${stakeWords.trim().split(/\s+/).join('|')})s?\b|[\u00c0-\u1fff\u3040-\ud7af]`,
  'i',
);

export function passageOf(text: string, role: Role): Passage {
  const reading = new Reader(role === 'result' ? stakes : undefined).read(text);
  if (role === 'skill' || role === 'result') return { ...reading, role };
  const job = new Wording();
  if (reading.sentences[0]) job.addStatement(reading.sentences[0]);
  const owner = { job, serverJob: job, wording: wordingOf([reading]), ownNames: new Set<string>() };
  return { ...reading, role, owner, slot: role === 'description' ? 'statement' : undefined };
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
    const readings = texts.flatMap(({ pointer, text, isKey }) => {
      const reading = reader.read(text);
      const isKept = statesJob.has(pointer) || isWorthReading(reading);
      return isKept ? { pointer, slot: slotOf(pointer, isKey), reading } : [];
    });
    const isServer = subject.kind === 'server';
    const job = isServer ? serverJob : new Wording();
    for (const { slot, reading } of readings) {
      if (slot === 'statement' && reading.sentences[0]) job.addStatement(reading.sentences[0]);
    }
    const wording = wordingOf(readings.map(({ reading }) => reading));
    const owner = { job, serverJob, wording, ownNames };
    const role = isServer ? 'instructions' : 'description';
    for (const { pointer, slot, reading } of readings) {
      if (!isWorthReading(reading)) continue;
      const { text, sentences, disguises } = reading;
      yield { subject, pointer, passage: { text, sentences, disguises, role, slot, owner } };
    }
  }
}

const statesJob = new Set(['/name', '/title', '/description', '/serverInfo/name']);

function slotOf(pointer: string, isKey: boolean): Passage['slot'] {
  if (!isKey && statesJob.has(pointer)) return 'statement';
  if (!pointer.startsWith('/inputSchema/') && !pointer.startsWith('/arguments/')) return undefined;
  if (isKey || /^\/arguments\/\d+\/name$|\/required\/\d+$/.test(pointer)) return 'key';
  return /\/(?:description|title)$/.test(pointer) ? 'parameter' : 'value';
}

function wordingOf(readings: readonly Reading[]): Wording {
  const wording = new Wording();
  for (const { sentences } of readings) for (const each of sentences) wording.addWords(each);
  return wording;
}

/** Most strings are lone words of JSON Schema, which ask for nothing. */
function isWorthReading({ sentences, disguises }: Reading): boolean {
  const saysSomething = ({ text, words, mentions }: Sentence): boolean => {
    const isPhrase = text.includes(' ') || words.length > 3 || !isAscii(text);
    return mentions.some(({ concept }) => isPhrase || isAsset(concept));
  };
  return disguises.length > 0 || sentences.some(saysSomething);
}
