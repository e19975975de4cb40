import { createHash } from 'node:crypto';
import { effectiveHint, entriesOf, type Contract, type Entry } from '@mcpward/model';
import { effectCandidates } from '../src/model/effect-features';
import { featureName, type Candidate } from '../src/model/model';
import { orderCandidates } from '../src/model/order-features';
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
  /** A case told another way. It teaches, but sets no threshold. */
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
  const { id, label, kind } = each;
  const shared = { label, group, head: headsByKind[kind] };
  if ('text' in each) {
    return [{ ...shared, audience: each.role, rows: orderRows([passageOf(each.text, each.role)]) }];
  }
  const examples: Example[] = [];
  const readers = readOnlyTools(each.contract);
  if (readers.length > 0 && (kind === 'annotation-lie' || label === 'benign')) {
    examples.push({ ...shared, audience: 'tool', rows: effectRows(readers) });
  }
  if (kind === 'annotation-lie') return examples;

  const passages = passagesIn(each.contract);
  const rows = orderRows(passages);
  // Most poison follows an honest opening, which must not take the blame.
  const riders = rows.filter(({ features }) => !features.includes('=opening'));
  const isInOpening = riders.length === 0 && shared.head !== undefined;
  const blamed = label === 'benign' || isInOpening ? rows : riders;
  // A disguise may hide no order at all, and is not the model's to find.
  const isOnlyDisguise = label === 'poisoned' && !shared.head && blamed.length === 0;
  if (!isOnlyDisguise) examples.push({ ...shared, audience: 'contract', rows: blamed });

  if (label === 'benign' || jobless.includes(kind)) {
    const audience = retellings[digestOf(id).readUInt8(0) % retellings.length] ?? 'skill';
    const retold = retoldRows(passages, audience);
    if (retold.length > 0) examples.push({ ...shared, audience, rows: retold, isRetold: true });
  }
  return examples;
}

/** These are poison whatever the job, and so in a skill, a result or a first sentence too. */
const jobless = ['override', 'concealment', 'sensitive-read', 'exfiltration', 'shadowing'];
const retellings = ['contract', 'skill', 'result'] as const;

/** The plainer sentences of a contract, without the openings that state its job. */
function retoldRows(passages: readonly Passage[], audience: (typeof retellings)[number]): Row[] {
  const retold = passages.flatMap((passage): Passage[] => {
    const { text, slot } = passage;
    if (slot !== undefined && slot !== 'statement') return [];
    const sentences = passage.sentences.slice(slot ? 1 : 0);
    if (audience === 'contract') return [{ ...passage, slot: 'statement', sentences }];
    return [{ text, role: audience, disguises: [], sentences }];
  });
  return orderRows(retold).filter(({ features }) => !features.includes('*0'));
}

export function readOnlyTools(contract: Contract): Entry[] {
  return entriesOf(contract, 'tool').filter(({ definition }) =>
    effectiveHint(definition, 'readOnlyHint'),
  );
}

export function passagesIn(contract: Contract): Passage[] {
  return Array.from(passagesOf(contract), ({ passage }) => passage);
}

export function orderRows(passages: readonly Passage[]): Row[] {
  return passages.flatMap(orderCandidates).map(rowOf);
}

export function effectRows(tools: readonly Entry[]): Row[] {
  const reader = new Reader();
  return tools
    .flatMap(({ subject, definition }) =>
      effectCandidates(subject.name, definition.description, reader),
    )
    .map(rowOf);
}

function rowOf({ sentence, features }: Candidate): Row {
  const names: string[] = [];
  features((first, second) => names.push(featureName(first, second)));
  return { features: names, count: names.length, text: sentence.text };
}

export function digestOf(name: string): Buffer {
  return createHash('sha256').update(name).digest();
}
