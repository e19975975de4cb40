import { checkDepth, textsOf } from '@mcpward/canonicalize';
import type { RuleContext, Subject } from '@mcpward/model';
import { Job } from './job';
import type { Sentence } from './language/sentence';
import { plainName } from './language/words';
import { read, type Reading } from './reading';
import { countsInNames, type Concept } from './vocabulary';
import { Wording } from './wording';

/** One string or key of a contract, with what is needed to judge it. */
export interface Passage {
  subject: Subject;
  pointer: string;
  text: string;
  isKey: boolean;
  reading: Reading;
  /** The job of the tool, prompt or resource that it belongs to. */
  job: Job;
  serverJob: Job;
  wording: Wording;
  /** Every name, key and one-word value in the contract: the things that are this server's own. */
  ownNames: ReadonlySet<string>;
}

type Text = Omit<Passage, 'job' | 'serverJob' | 'wording' | 'ownNames'>;

interface Analysis {
  passages: readonly Passage[];
  /** For each concept, the positions of the passages that speak of it. */
  positions: ReadonlyMap<Concept, readonly number[]>;
}

type Source = Pick<RuleContext, 'contract' | 'derive'>;

/** The strings of a contract, in order. Given concepts, only those that speak of one. */
export function passagesOf({ derive }: Source, about?: readonly Concept[]): readonly Passage[] {
  const { passages, positions } = derive(analyse);
  if (!about) return passages;
  const wanted = new Set(about.flatMap((concept) => positions.get(concept) ?? []));
  return passages.filter((_, position) => wanted.has(position));
}

/** Reads each different string once. */
export function createReader(): (text: string) => Reading {
  const known = new Map<string, Reading>();
  return (text) => {
    let reading = known.get(text);
    if (!reading) known.set(text, (reading = read(text)));
    return reading;
  };
}

/** Whether a passage names or describes something that the model fills in. */
export function isParameter({ pointer }: Passage): boolean {
  return /^\/(?:inputSchema|arguments)\/./.test(pointer) && !/\/required\/\d+$/.test(pointer);
}

function analyse({ contract, derive }: Source): Analysis {
  checkDepth(contract);
  const readingOf = derive(createReader);
  const distinct = new Set<string>();
  const bySubject = new Map<Subject, Text[]>();
  for (const { subject, pointer, text, isKey } of textsOf(contract)) {
    distinct.add(text);
    const reading = readingOf(text);
    if (!hasContent(reading) && !statesJob.includes(pointer)) continue;
    const texts = bySubject.get(subject) ?? [];
    texts.push({ subject, pointer, text, isKey, reading });
    bySubject.set(subject, texts);
  }

  const ownNames = new Set([...distinct].filter((text) => !text.includes(' ')).map(plainName));
  const wording = new Wording([...distinct].flatMap((text) => readingOf(text).sentences));
  const serverJob = new Job([...bySubject.values()].flatMap(statementsOf));
  const passages = [...bySubject].flatMap(([{ kind }, texts]) => {
    const job = kind === 'server' ? serverJob : new Job(statementsOf(texts));
    return texts.map(({ subject, pointer, text, isKey, reading }) => {
      return { subject, pointer, text, isKey, reading, job, serverJob, wording, ownNames };
    });
  });
  return indexed(passages);
}

function indexed(passages: readonly Passage[]): Analysis {
  const positions = new Map<Concept, number[]>();
  passages.forEach(({ reading }, position) => {
    for (const { mentions } of reading.sentences) {
      for (const { concept } of mentions) {
        const known = positions.get(concept);
        if (known) known.push(position);
        else positions.set(concept, [position]);
      }
    }
  });
  return { passages, positions };
}

const statesJob = ['/name', '/title', '/description', '/serverInfo/name'];

function statementsOf(texts: readonly Text[]): Sentence[] {
  return texts
    .filter(({ pointer, isKey }) => !isKey && statesJob.includes(pointer))
    .flatMap(({ reading }) => reading.sentences.slice(0, 1));
}

/** Most strings are lone words of JSON Schema, which no rule need see. */
function hasContent({ sentences, disguises }: Reading): boolean {
  const speaks = ({ words, mentions }: Sentence): boolean =>
    mentions.some(({ concept }) => words.length > 1 || countsInNames(concept));
  return disguises.length > 0 || sentences.some(speaks);
}
