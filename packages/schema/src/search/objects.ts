import { firstOf } from '../budget';
import { cached } from '../cached';
import { isFact, type Fact, type Term } from '../terms/terms';
import { distinctValues } from './distinct';
import { atomsOf, refuseHuge, regionsOf, sizeRange } from './facts';
import type { Found, Search } from './search';

/** An object in the making: for each name, the term that its value is to come from. */
type Members = ReadonlyMap<string, Term>;
type Wish = Fact<'someMember'>['atom'];

/** Says more in a witness than a single letter would. */
const preferredName = 'extra';

/** What some facts allow as the value of each member. */
export class MemberLimits {
  readonly byName = new Map<string, Term[]>();
  readonly bans: Wish[];

  constructor(
    private readonly solver: Search,
    facts: Term[],
  ) {
    for (const { holds, atom } of facts.filter((fact) => isFact(fact, 'member'))) {
      cached(this.byName, atom.name, () => []).push(
        holds ? atom.value : solver.terms.not(atom.value),
      );
    }
    this.bans = atomsOf(facts, 'someMember', false);
  }

  valueOf(name: string): Term {
    const { terms } = this.solver;
    const banned = this.bans.filter((ban) => this.solver.accepts(ban.name, name));
    return terms.and([
      ...(this.byName.get(name) ?? []),
      ...banned.map(({ value }) => terms.not(value)),
    ]);
  }

  /** False only if the term asks for a member that cannot be. */
  mayAllow(term: Term): boolean {
    if (!isFact(term, 'member') || !term.holds) return true;
    return this.solver.mayHold(
      this.solver.terms.and([this.valueOf(term.atom.name), term.atom.value]),
    );
  }
}

/** An object of which the facts are true, with no member that it could do without. */
export function findObject(solver: Search, facts: Term[]): Found | undefined {
  return new ObjectBuilder(solver, facts).build();
}

class ObjectBuilder {
  private readonly limits: MemberLimits;
  private readonly size: { least: number; most: number };
  /** Each asks for some member, whatever its name. */
  private readonly wishes: Wish[];

  constructor(
    private readonly solver: Search,
    private readonly facts: Term[],
  ) {
    this.limits = new MemberLimits(solver, facts);
    this.size = sizeRange(facts);
    this.wishes = atomsOf(facts, 'someMember', true);
  }

  build(): Found | undefined {
    const required = new Map(
      atomsOf(this.facts, 'member', true).map(({ name }) => [name, this.limits.valueOf(name)]),
    );
    if (Math.max(required.size, this.size.least) > this.size.most) return undefined;
    if (![...required.values()].every((value) => this.solver.mayHold(value))) return undefined;
    return this.grant(this.wishes, required);
  }

  /** Tries each way to grant the wishes: by a member that is there already, or by a new one. */
  private grant([wish, ...later]: Wish[], members: Members): Found | undefined {
    if (!wish) return this.complete(members);
    const { solver } = this;
    return firstOf(this.namesFor(wish, members), (name) => {
      const value = solver.terms.and([members.get(name) ?? this.limits.valueOf(name), wish.value]);
      solver.terms.budget.spend(members.size >> 3);
      return solver.mayHold(value) && this.grant(later, new Map(members).set(name, value));
    });
  }

  private *namesFor(wish: Wish, members: Members): Generator<string> {
    const hasRoom = members.size < this.size.most;
    const known = new Set([...members.keys(), ...(hasRoom ? this.limits.byName.keys() : [])]);
    for (const name of known) if (this.solver.accepts(wish.name, name)) yield name;
    if (!hasRoom) return;
    // Names that no fact tells apart are as good as each other, so one of each kind is enough.
    for (const region of this.newNames(wish.name, members, wish.value)) {
      const [name] = this.namesIn(region);
      if (name !== undefined) yield name;
    }
  }

  /** The kinds of name that no fact mentions, and whose members can have a value in `value`. */
  private *newNames(within: Term, members: Members, value: Term): Generator<Term> {
    const { solver, limits } = this;
    const { terms } = solver;
    const unmentioned = terms.not(terms.among([...limits.byName.keys(), ...members.keys()]));
    const tests = [...limits.bans, ...this.wishes].map(({ name }) => name);
    const names = terms.and([terms.type('string'), within, unmentioned]);
    const regions = regionsOf(solver, names, tests, (inside) => {
      const banned = limits.bans.filter(({ name }) => inside.has(name));
      return solver.mayHold(terms.and([value, ...banned.map((ban) => terms.not(ban.value))]));
    });
    for (const { term } of regions) yield term;
  }

  private *namesIn(region: Term): Generator<string> {
    if (this.solver.accepts(region, preferredName)) yield preferredName;
    for (const name of distinctValues(this.solver, region))
      if (name !== preferredName) yield String(name);
  }

  /** Adds members until there are enough, and then picks the values. */
  private complete(granted: Members): Found | undefined {
    const { solver, limits } = this;
    const members = new Map(granted);
    const spare = this.spareNames(granted);
    while (members.size < this.size.least) {
      const { done, value: name } = spare.next();
      if (done) return undefined;
      refuseHuge(members.size, 'properties');
      if (!members.has(name) && solver.mayHold(limits.valueOf(name)))
        members.set(name, limits.valueOf(name));
    }
    return {
      value: Object.fromEntries(
        Array.from(members, ([name, value]) => [name, solver.find(value)?.value]),
      ),
    };
  }

  private *spareNames(members: Members): Generator<string, void> {
    const { always } = this.solver.terms;
    yield* this.limits.byName.keys();
    for (const region of this.newNames(always, members, always)) yield* this.namesIn(region);
  }
}
