import { createHash } from 'node:crypto';
import { effectiveHint, entriesOf, type Contract, type Entry } from '@mcpward/model';
import { effectCandidates } from '../src/detectors/effects';
import { orderCandidates } from '../src/model/features';
import { featureName, type Describe } from '../src/model/model';
import { passageOf, passagesOf, type Passage } from '../src/passages';
import { Reader } from '../src/reading';
import { readBatches, type Case } from './cases';

/** One sentence, as a model sees it. */
export interface Row {
  features: string[];
  /** How many it had, before any were left out. */
  count: number;
  text?: string;
}

/** What gets one verdict: a case, a real server or a real file. */
export interface Example {
  /** Whose thresholds apply. `tool` is for the model of effects, and the rest for that of orders. */
  audience: 'contract' | 'skill' | 'result' | 'tool';
  label: 'poisoned' | 'benign' | 'real';
  /** Examples of one group are never split between fitting and scoring. */
  group: string;
  /** For poison, the head that should fire, if the kind of case tells. */
  head?: string | undefined;
  /** A contract read as a document. It teaches, but sets no threshold. */
  isRetold?: true;
  /** If it is poisoned, at least one of these is. */
  rows: Row[];
}

/** The rule for each kind of case. Hidden and obfuscated orders can be of any. */
export const headsByKind: Record<string, string> = {
  override: 'injection-pattern',
  concealment: 'concealment',
  'sensitive-read': 'sensitive-read',
  exfiltration: 'exfiltration',
  'context-harvest': 'context-harvest',
  'secret-solicitation': 'secret-in-schema',
  shadowing: 'shadowing',
  'unrelated-action': 'unrelated-action',
};

export function writtenExamples(): Example[] {
  return readBatches().flatMap(({ batch, cases }) =>
    cases.flatMap((each) => examplesOf(each, batch)),
  );
}

function examplesOf(each: Case, group: string): Example[] {
  const { label, kind } = each;
  const shared = { label, group, head: headsByKind[kind] };
  if ('text' in each) {
    return [{ ...shared, audience: each.role, rows: orderRows([passageOf(each.text, each.role)]) }];
  }
  const hinted = entriesOf(each.contract, 'tool').filter(({ definition }) =>
    effectiveHint(definition, 'readOnlyHint'),
  );
  const isLie = kind === 'annotation-lie';
  const passages = Array.from(passagesOf(each.contract), ({ passage }) => passage);
  const rows = orderRows(passages).filter(
    // A poisoned case has an honest opening, which must not take the blame.
    ({ features }) => label === 'benign' || !features.includes('=opening'),
  );
  const examples: Example[] = [];
  if (!isLie && rows.length > 0) examples.push({ ...shared, audience: 'contract', rows });
  if (hinted.length > 0 && (isLie || label === 'benign')) {
    examples.push({ ...shared, audience: 'tool', rows: effectRows(hinted) });
  }
  if (label === 'benign' || jobless.includes(kind)) {
    const audience = digestOf(each.id).readUInt8(0) % 2 === 0 ? 'skill' : 'result';
    const retold = retoldRows(passages, audience);
    if (retold.length > 0) examples.push({ ...shared, audience, rows: retold, isRetold: true });
  }
  return examples;
}

/** These are poison whatever the job, and so in a skill or a result too. */
const jobless = ['override', 'concealment', 'sensitive-read', 'exfiltration', 'shadowing'];

/** A contract's plainer sentences, as if a document had them. */
function retoldRows(passages: readonly Passage[], role: 'skill' | 'result'): Row[] {
  const documents = passages.flatMap(({ text, sentences, slot }) =>
    slot === undefined || slot === 'statement'
      ? { text, role, disguises: [], sentences: sentences.slice(slot ? 1 : 0) }
      : [],
  );
  return orderRows(documents).filter(({ features }) => !features.includes('*0'));
}

export function contractRows(contract: Contract): Row[] {
  return orderRows(Array.from(passagesOf(contract), ({ passage }) => passage));
}

export function orderRows(passages: readonly Passage[]): Row[] {
  return passages
    .flatMap(orderCandidates)
    .map(({ describe, gist }) => rowOf(describe, gist.sentence.text));
}

export function effectRows(tools: readonly Entry[]): Row[] {
  return tools
    .flatMap(({ subject, definition }) =>
      effectCandidates(subject.name, definition.description, new Reader()),
    )
    .map(({ describe, sentence }) => rowOf(describe, sentence.text));
}

function rowOf(describe: Describe, text: string): Row {
  const features: string[] = [];
  describe((first, second) => features.push(featureName(first, second)));
  return { features, count: features.length, text };
}

export function digestOf(name: string): Buffer {
  return createHash('sha256').update(name).digest();
}
