import { listOf, stableJson } from '@mcpward/model';
import {
  createFinder,
  schemaFaults,
  type Answer,
  type Finder,
  type Question,
  type SchemaSource,
} from '@mcpward/schema/internal';
import { both, onlyIn, otherThan, type Pair, type Version } from '../difference';
import { shorten } from '../phrases';
import type { Aligned } from './align';
import type { Probe } from './edit';
import { allOf, schemaOf } from './place';
import { labelOf, type Role } from './roles';
import { Waivers } from './waivers';

export type { Answer };

/** A question has a budget of its own, so these bound the work on a whole schema. */
const mostBreakQuestions = 1_000;
const mostExhaustedBudgets = 2;

export const none: Answer = { verdict: 'none' };

/** The first value that some question finds, or else the first doubt. */
export function firstFound<Item>(items: Iterable<Item>, ask: (item: Item) => Answer): Answer {
  let result: Answer = none;
  for (const item of items) {
    const answer = ask(item);
    if (answer.verdict === 'found') return answer;
    if (result.verdict === 'none') result = answer;
  }
  return result;
}

/** Answers questions about two versions of a schema, in the reading that their role calls for. */
export class Prover {
  private readonly find = createFinder({ formats: true });
  readonly waivers: Waivers;
  /** The roots, with what their role implies. */
  private readonly wholes: Pair<unknown>;
  private readonly exhausted: Answer[] = [];
  private breakQuestions = 0;
  private hasBroken = false;
  private anyRejection?: Answer;

  constructor(
    private readonly roots: Pair<unknown>,
    private readonly role: Role,
    aligned: readonly Aligned[],
  ) {
    this.waivers = new Waivers(roots, role, this.find);
    this.waivers.search(aligned);
    this.wholes = both(roots, (root) => allOf([root, ...role.implied]));
  }

  /** A value that tells the versions apart at one place, whether or not anyone would send it. */
  difference(from: Version, { accepted, rejected }: Probe): Answer {
    return this.ask({
      accepted: this.sources(from, accepted),
      rejected: this.sources(otherThan(from), rejected),
    });
  }

  haveSameMeaning(): boolean {
    const isIncluded = (from: Version): boolean =>
      this.difference(from, {
        accepted: [this.wholes[from]],
        rejected: [this.wholes[otherThan(from)]],
      }).verdict === 'none';
    return isIncluded('after') && isIncluded('before');
  }

  /** Complete arguments, or a complete result, that break for any reason. */
  anyBreak(): Answer {
    const rejection = this.rejection();
    if (rejection.verdict === 'none' || this.role.side === 'input') return rejection;
    return this.askWhole([], this.asRead([this.wholes.before]));
  }

  /**
   * The same, where what breaks is a value that the probe asks for at its place. One proof that nothing
   * breaks can answer for every place, so that is tried first, unless a break here `isLikely`.
   */
  breakAt(at: Aligned, probe: Probe, isLikely = false): Answer {
    if (probe.rejected.includes(true)) return none;
    const isRuledOut = (): boolean => !this.hasBroken && this.rejection().verdict === 'none';
    if ((this.anyRejection || !isLikely) && isRuledOut()) return none;
    const answer = this.searchAt(at, probe);
    this.hasBroken ||= answer.verdict === 'found';
    return isRuledOut() ? none : answer;
  }

  private searchAt(at: Aligned, probe: Probe): Answer {
    if (++this.breakQuestions > mostBreakQuestions) {
      return { verdict: 'undecided', reason: 'the schema has too many changes to try each one' };
    }
    const { sender } = this.role;
    const receiver = otherThan(sender);
    let { accepted, rejected } = probe;
    // Inside a union, the value must be of the same variant, and no other variant may take it.
    let unions: unknown[] = [];
    for (let { via } = at; via; via = via.parent.via) {
      const { parent, group, step } = via;
      accepted = accepted.map(step.enclose[sender]);
      rejected = rejected.map(step.enclose[receiver]);
      unions = unions.map(step.enclose[receiver]);
      if (parent.places[sender].length > 1) accepted.push(schemaOf(group[sender]));
      if (parent.places[receiver].length > 1) unions.push(schemaOf(parent.places[receiver]));
    }
    const reasons = [...this.asRead(rejected), ...this.sources(receiver, unions)];
    return this.askWhole(accepted, reasons);
  }

  /** Whether it is proved that no value fits a subschema. */
  isEmpty(version: Version, schema: unknown, reading: 'strict' | 'waived'): boolean {
    const question = { accepted: this.sources(version, [schema]), rejected: [] };
    const find = reading === 'strict' ? this.find : this.waivers.find;
    return this.askOf(find, question).verdict === 'none';
  }

  /** Whether it is proved that no complete value of the sender has anything at a place. */
  isOutOfReach(at: Aligned): boolean {
    const { sender } = this.role;
    let absent: unknown = false;
    for (let { via } = at; via; via = via.parent.via) absent = via.step.enclose[sender](absent);
    const answer = this.askOf(this.waivers.find, {
      accepted: this.sources(sender, [this.wholes[sender]]),
      rejected: this.sources(sender, [absent]),
    });
    return answer.verdict === 'none';
  }

  /** A part with no known meaning, such as a dangling reference, that only one version has. */
  unsharedFault(): Answer {
    const faults = onlyIn(both(this.roots, (root) => schemaFaults(root)));
    const reason = faults.after[0] ?? faults.before[0];
    return reason === undefined ? none : { verdict: 'undecided', reason };
  }

  /** For a result this is no break yet, since a reader may not notice it. So it needs no witness. */
  private rejection(): Answer {
    return (this.anyRejection ??= this.askWhole([], [], this.role.side === 'input'));
  }

  private askWhole(accepted: unknown[], rejected: SchemaSource[], needsWitness = true): Answer {
    const { sender, side } = this.role;
    const receiver = otherThan(sender);
    const witness = { acceptedBy: this.roots[sender], rejectedBy: this.roots[receiver] };
    return this.ask({
      accepted: this.sources(sender, [this.wholes[sender], ...accepted]),
      rejected: [...rejected, ...this.sources(receiver, [this.wholes[receiver]])],
      // Callers send only what is declared. A server may return whatever its schema allows.
      properties: side === 'input' ? 'declared' : 'all',
      witness: needsWitness ? witness : undefined,
    });
  }

  /** A reader takes no notice of properties that it does not know. */
  private asRead(schemas: unknown[]): SchemaSource[] {
    const ignoreClosed = this.role.side === 'output';
    const sources = this.sources(otherThan(this.role.sender), schemas);
    return sources.map((source) => ({ ...source, ignoreClosed }));
  }

  private sources(version: Version, schemas: unknown[]): SchemaSource[] {
    return schemas.map((schema) => ({ root: this.roots[version], schema }));
  }

  /** A proof counts only if it also holds without the demands that no value meets. */
  private ask(question: Question): Answer {
    const answer = this.askOf(this.find, question);
    const { all, doubt, find } = this.waivers;
    if (answer.verdict !== 'none') return answer;
    return doubt ?? (all.length > 0 ? this.askOf(find, question) : answer);
  }

  private askOf(find: Finder, question: Question): Answer {
    const spent = this.exhausted[mostExhaustedBudgets - 1];
    if (spent) return spent;
    const answer = find(question);
    const isExhausted = answer.verdict === 'undecided' && answer.reason.includes('step budget');
    if (isExhausted) this.exhausted.push(answer);
    if (!answer.unconfirmed || this.waivers.all.length === 0) return answer;
    const odd = [...new Set(this.waivers.all.map(({ path }) => labelOf(this.role, path)))];
    const value = shorten(stableJson(answer.unconfirmed[0]));
    const reason = `no value fits ${listOf(odd, 3)}, and but for that ${value} breaks`;
    return { verdict: 'undecided', reason };
  }
}
